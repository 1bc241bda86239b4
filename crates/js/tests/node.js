// node node.js [plain]: checks the installed package. With `plain`, its module with SIMD does not compile.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { runInNewContext } from "node:vm";

import { check } from "./checks.js";

const isPlain = process.argv[2] === "plain";
if (isPlain) {
  const { load } = await import("./node_modules/endomul/load.js");
  await load((url) => (url.pathname.endsWith("simd.wasm") ? new Uint8Array(8) : readFile(url)));
}
const endomul = await import("endomul");
const report = await check(endomul, (name) => readFile(name, "utf8"));
assert.equal(report, `passed on 17 curves with ${isPlain ? "limbs" : "simd128"}`);

// No call leaves a word of the secret in the module's memory, in either order of bytes.
const { memory } = await (await import("./node_modules/endomul/endomul.js")).default();
const curve = new endomul.Curve("secp256k1", { byteOrder: "big" });
const [k, points] = [curve.randomScalar(), Array(9).fill(curve.generator)];
const detached = curve.generator;
structuredClone(detached, { transfer: [detached.buffer] });
const has = (bytes) => Buffer.from(memory.buffer).includes(bytes);
assert.ok(has(curve.generator.slice(1, 9).reverse()), "the search finds a word that is there");
for (const call of [
  () => curve.mul(k, points[0]),
  () => curve.mulBase(k),
  () => curve.mulBatch(k, points),
  () => curve.msm(points.map(() => k), points),
  () => curve.hashAndMulBatch("tag", ["a"], k),
  () => assert.throws(() => curve.mulEach([k, "k"], points)),
  () => assert.throws(() => curve.mulBatch(k, [detached])),
]) {
  call();
  for (let at = 0; at < 32; at += 8) {
    assert.ok(!has(k.slice(at, at + 8)) && !has(k.slice(at, at + 8).reverse()), String(call));
  }
}

// Test runners and frames have arrays of their own realm.
assert.deepEqual(curve.mulBase(runInNewContext("Uint8Array.of(1)")), curve.generator);
console.log(`node: ${report}`);
