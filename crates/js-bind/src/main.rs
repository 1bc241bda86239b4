//! `endomul-js-bind MODULE FOLDER` writes the module's bindings, its types and its final form.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: endomul-js-bind MODULE FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("endomul").remove_name_section(true).web(true)?;
    Ok(bindgen.typescript(true).omit_default_module_path(true).generate(folder)?)
}
