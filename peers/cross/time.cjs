// node time.cjs ROUNDS FILE.wasm...: prints each job of each module, and then its least µs a product.
const fs = require("node:fs");
const [rounds, ...files] = process.argv.slice(2);

const jobs = files.flatMap((file) => {
  const lines = [];
  const print = (start, len) =>
    lines.push(Buffer.from(program.memory.buffer, start >>> 0, len).toString());
  const module = new WebAssembly.Module(fs.readFileSync(file));
  const program = new WebAssembly.Instance(module, { host: { print } }).exports;
  program.main(0, 0);
  return lines.map((line, number) => ({ line, least: Infinity, run: (n) => program.run(number, n) }));
});

// The engine optimises a function only after it has run for a while, so two rounds are added.
for (let round = -2; round < Number(rounds); round++) {
  for (const job of jobs) {
    const products = Number(job.line.split(" ")[3]);
    const times = Math.ceil(32 / products);
    for (let repeat = 0; repeat < 4; repeat++) {
      const start = performance.now();
      job.run(times);
      job.least = Math.min(job.least, (1000 * (performance.now() - start)) / times / products);
    }
  }
}
for (const job of jobs) console.log(job.line, job.least);
