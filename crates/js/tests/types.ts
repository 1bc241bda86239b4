// The types accept what the package takes, and refuse what it does not.
import { Curve, curves, type Options } from "endomul";

const options: Options = { byteOrder: "big", vartime: false };
const curve = new Curve(curves()[0], options);
const k: Uint8Array = curve.randomScalar();
const points: Uint8Array[] = curve.mulBatch(k, curve.hashBatch("tag", ["a", k]));
new Curve("p256").sum(points);
// @ts-expect-error
curve.mul("05", points[0]);
// @ts-expect-error
new Curve("p256", { byteOrder: "network" });
