export { Curve, curves, type Options } from "./endomul.js";
