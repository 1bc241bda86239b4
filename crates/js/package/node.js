import { readFile } from "node:fs/promises";

import { load } from "./load.js";

await load(readFile);

export { Curve, curves } from "./endomul.js";
