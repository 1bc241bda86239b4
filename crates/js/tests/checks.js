// What runs in Node and in the browser alike. `read` takes the name of a file of vectors to its text.

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const bytes = (digits) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const scalar = (integer) => bytes(integer.toString(16).padStart(200, "0"));

function same(found, expected, what) {
  const [left, right] = [found, expected].map((value) => [value].flat().map(hex).join());
  if (left !== right) throw new Error(`${what}: ${left} is not ${right}`);
}

function throws(call, type, phrase, index) {
  try {
    call();
  } catch (error) {
    if (error.constructor === type && error.message.includes(phrase) && error.index === index) return;
    throw new Error(`expected "${phrase}", but found ${error} at ${error.index}`);
  }
  throw new Error(`expected "${phrase}"`);
}

function products(Curve, name, thrice, vartime) {
  const curve = new Curve(name, { byteOrder: "big", vartime, allowIdentity: true });
  const [g, k] = [curve.generator, curve.randomScalar()];
  same(curve.mul(scalar(3n), g), bytes(thrice), `${name}: 3G`);
  // Enough for the lanes and for buckets, with some left over.
  const numbers = Array.from({ length: 70 }, (_, i) => BigInt(i) ** 70n);
  const [scalars, points] = [numbers.map(scalar), numbers.map((n) => curve.mulBase(scalar(n)))];
  same(curve.mulEach(scalars, points.map(() => g)), points, `${name}: mulEach`);
  const batch = curve.mulBatch(k, points);
  same(batch, points.map((point) => curve.mul(k, point)), `${name}: mulBatch`);
  same(curve.mulBatch(curve.invertScalar(k), batch), points, `${name}: invertScalar`);
  const total = (term) => curve.mulBase(scalar(numbers.reduce((sum, n) => sum + term(n), 0n)));
  same(curve.sum(points), total((n) => n), `${name}: sum`);
  same(curve.msm(points.map(() => scalar(2n ** 200n + 1n)), points), total((n) => n * (2n ** 200n + 1n)), `${name}: msm`);
  same(curve.msm(scalars, points.map(() => g)), total((n) => n), `${name}: msm on one point`);
  same(curve.addEach(points, points), curve.mulBatch(scalar(2n), points), `${name}: addEach`);
}

function hashes(Curve, name, abc) {
  const curve = new Curve(name, { byteOrder: "little" });
  const [messages, k] = [["abc", "", "é", ..."0123456789"], curve.randomScalar()];
  const points = messages.map((message) => curve.hash("endomul", new TextEncoder().encode(message)));
  same(points[0], bytes(abc), `${name}: hash`);
  same(curve.hashBatch("endomul", messages), points, `${name}: hashBatch`);
  same(curve.hashAndMulBatch("endomul", messages, k), curve.mulBatch(k, points), `${name}: hashAndMulBatch`);
}

function refusals(Curve) {
  const curve = new Curve("K256", { byteOrder: "big" });
  const [g, k, bad] = [curve.generator, scalar(5n), bytes("02" + "05".padStart(64, "0"))];
  same(new Curve("k256", { byteOrder: "little" }).mulBase(bytes("0500")), curve.mulBase(k), "byteOrder");
  same(new Curve("k256", { format: "uncompressed" }).generator.slice(0, 2), bytes("0479"), "format");
  same(new Curve("k256", { encoding: "bip340" }).generator, g.slice(1), "encoding");
  throws(() => new Curve("sect163k1"), Error, "secp256k1");
  throws(() => new Curve("k256", { varTime: true }), TypeError, "varTime");
  throws(() => new Curve("k256", { vartime: "false" }), TypeError, "true or false");
  throws(() => new Curve("k256").mul(k, g), Error, "byteOrder");
  throws(() => curve.mul("05", g), TypeError, "scalar must be a Uint8Array");
  throws(() => curve.mul(5n, g), TypeError, "scalar must be a Uint8Array");
  throws(() => curve.mul(new Uint8Array(513), g), Error, "scalar: ");
  throws(() => curve.mul(k, bytes("00")), Error, "point is the identity");
  throws(() => curve.mul(scalar(0n), g), Error, "the result is the identity");
  throws(() => curve.mulBatch(k, g), TypeError, "points must be an array");
  throws(() => curve.mulBatch(k, [g, g, bad]), Error, "points[2]: ", 2);
  throws(() => curve.mulBatch(k, [g, hex(g)]), TypeError, "points[1] must be", 1);
  throws(() => curve.msm([k], [g, g]), Error, "2 points");
  throws(() => curve.hashBatch("tag", ["a", "\ud800"]), TypeError, "valid Unicode", 1);
  throws(() => curve.hash("", "a"), Error, "tag");
  throws(() => curve.hash("tag", "a", k), TypeError, "hashAndMulBatch");
  throws(() => curve.hashBatch("tag", ["a"], k), TypeError, "hashAndMulBatch");
  throws(() => new Curve("k256", new Map([["format", "uncompressed"]])), TypeError, "plain object");
  throws(() => new Curve("k256", Object.create({ format: "uncompressed" })), TypeError, "plain object");
  const text = new TextEncoder().encode("5a".repeat(32));
  throws(() => curve.mulBase(text), Error, "are text");
  throws(() => curve.mulEach([k, text], [g, g]), Error, "are text", 1);
  throws(() => curve.mulBase(new Uint8Array()), Error, "no bytes");
  throws(() => curve.msm([g, g], [g, g]), Error, "SEC 1 point");
  throws(() => curve.sum(Array(2 ** 21 + 1)), RangeError, "more than");
  const detached = g.slice();
  structuredClone(detached, { transfer: [detached.buffer] });
  // Each exception that passed through the module would take a part of its stack.
  for (let i = 0; i < 500; i++) throws(() => curve.mulBatch(k, [g, detached]), TypeError, "detached", 1);
}

export async function check({ Curve, curves }, read) {
  const line = (text, start) => text.split("\n").find((line) => line.startsWith(start)).split(" ");
  const [points, hashed] = [await read("points.txt"), await read("hashes.txt")];
  for (const name of curves()) {
    for (const vartime of [false, true]) products(Curve, name, line(points, `${name} usual `)[2], vartime);
    hashes(Curve, name, line(hashed, `${name} `)[2]);
  }
  refusals(Curve);
  return `passed on ${curves().length} curves with ${new Curve("p256").backend}`;
}
