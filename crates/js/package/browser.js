import { load } from "./load.js";

await load(async (url) => {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`endomul cannot fetch ${url}: status ${response.status}`);
  return response.arrayBuffer();
});

export { Curve, curves } from "./endomul.js";
