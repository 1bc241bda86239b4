//! What the Python package does exactly as the command does.

use endomul_params::analysis;

use crate::commands::analyze;
use crate::failure::Failure;
use crate::options;
pub use crate::options::is_path;

/// Why `name` finds no shipped curve, and which one may be meant.
pub fn advice_on_curve(name: &str) -> String {
    match options::curve(name) {
        Err(Failure::Usage(why)) => why.replace("--curve: ", ""),
        _ => "no shipped curve has this name".into(),
    }
}

/// What `endomul analyze --json` prints for the text of a curve file.
pub fn analysis_json(source: &str, eigenvalue: Option<&str>) -> Result<String, String> {
    let eigenvalue = eigenvalue.map(analyze::eigenvalue).transpose();
    let eigenvalue = eigenvalue.or(Err("the eigenvalue is not a number"))?;
    let analysis = analysis::analyze(source, eigenvalue.as_ref()).map_err(|why| why.to_string())?;
    Ok(analyze::object(&analysis).to_string())
}
