// Measures the game's page as a cheap phone has it: 390 by 844 at three pixels to one, with the processor slowed.
//
// usage: node tests/web/phone.js [SLOWDOWN [RENDERER]]     (4, and whichever the page picks)
import { gzipSync } from "node:zlib";
import { Player } from "./player.js";
import { phone, startBrowser, startServer } from "./visit.js";

const [slowdown = "4", renderer = ""] = process.argv.slice(2);
const seconds = 10;
const server = await startServer();
const browser = await startBrowser();
const context = await browser.newContext({ ...phone, deviceScaleFactor: 3, serviceWorkers: "block" });
const player = new Player(await context.newPage(), true);
const tools = await context.newCDPSession(player.page);
const slow = (/** @type {number} */ rate) => tools.send("Emulation.setCPUThrottlingRate", { rate });

/** @type {Promise<Buffer>[]} */
const bodies = [];
player.page.on("response", (response) => response.url().startsWith("http") && bodies.push(response.body()));
await slow(Number(slowdown));
const start = Date.now();
await player.open(`${server.url}?renderer=${renderer}`);
console.log(`the title shows after ${((Date.now() - start) / 1000).toFixed(1)} s`);
const files = await Promise.all(bodies);
const megabytes = (/** @type {Buffer[]} */ all) => (Buffer.concat(all).length / 1e6).toFixed(2);
const zipped = files.map((file) => gzipSync(file));
console.log(`download: ${megabytes(files)} MB from a plain server, and ${megabytes(zipped)} from one that compresses`);

const towers = ["mortar", "gun", "frost", "flame", "mortar", "vortex"].map((build, index) => ({
  build,
  at: [660 + 140 * (index % 3), index < 3 ? 350 : 410],
}));
for (const crowd of [10_000, 100_000]) {
  await player.write("/orders.json", JSON.stringify({ orders: [{ crowd }, ...towers] }));
  await slow(1);
  await player.ask("watch", { level: "/data/sandbox.json", orders: "/orders.json", steps: 600 });
  await slow(Number(slowdown));
  await player.page.waitForTimeout(8000); // for the page to settle how many pixels it can afford
  const before = await player.ask("look");
  const gaps = await player.page.evaluate(async (milliseconds) => {
    const times = [await new Promise(requestAnimationFrame)];
    while (times[times.length - 1] - times[0] < milliseconds) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, index) => time - times[index]);
  }, seconds * 1000);
  const after = await player.ask("look");
  const width = await player.page.getAttribute("canvas", "width");
  const spent = gaps.reduce((sum, gap) => sum + gap) / 1000;
  console.log(
    `${after.alive} creeps and ${after.record.orders.length - 1} towers: ` +
      `${((after.steps - before.steps) / spent).toFixed(1)} steps and ` +
      `${(gaps.length / spent).toFixed(1)} frames a second, ${width} pixels wide; ` +
      `the longest frame, which a touch may wait for, took ${Math.max(...gaps).toFixed(0)} ms`,
  );
}
await browser.close();
server.stop();
