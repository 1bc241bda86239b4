// Runs the self-test in WebAssembly: node run.cjs FILE.wasm. A wrong answer traps, and node fails.
const bytes = require("node:fs").readFileSync(process.argv[2]);
const print = (start, len) =>
  console.log(Buffer.from(program.memory.buffer, start >>> 0, len).toString());
const program = new WebAssembly.Instance(new WebAssembly.Module(bytes), { host: { print } }).exports;
process.exitCode = program.main(0, 0);
