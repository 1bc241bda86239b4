// node browser.js: serves this folder on the loopback, and checks the installed package in Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const PAGE = `<script type="module">
  const read = async (name) => (await fetch(name)).text();
  const all = Promise.all([import("./checks.js"), import("./node_modules/endomul/browser.js")]);
  const body = await all.then(([{ check }, endomul]) => check(endomul, read)).catch(String);
  await fetch("report", { method: "POST", body });
</script>`;

const server = createServer(async (request, response) => {
  const path = new URL(request.url, "http://127.0.0.1").pathname;
  if (path === "/report") server.emit("report", await text(request));
  response.setHeader("Content-Type", path.endsWith(".js") ? "text/javascript" : "text/html");
  response.end(path === "/" ? PAGE : await readFile(`.${path}`).catch(() => ""));
});
await once(server.listen(0, "127.0.0.1"), "listening");

const flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"];
flags.push("--disable-background-networking", "--disable-component-update", "--user-data-dir=profile");
// Without this it would leave as soon as the page has loaded.
flags.push("--remote-debugging-port=0");
if (process.getuid?.() === 0) flags.push("--no-sandbox");
const url = `http://127.0.0.1:${server.address().port}/`;
const browser = spawn(process.env.CHROMIUM ?? "chromium", [...flags, url], { stdio: "ignore" });
try {
  const [report] = await once(server, "report", { signal: AbortSignal.timeout(300_000) });
  assert.equal(report, "passed on 17 curves with simd128");
  console.log(`Chromium: ${report}`);
} finally {
  browser.kill();
  server.close();
  server.closeAllConnections();
}
