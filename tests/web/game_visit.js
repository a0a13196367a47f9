// What the tests of the game's page share: a server with the site in a sub-folder, a browser, and the native program.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after } from "node:test";
import { builtSite, root } from "./places.js";
import { Player } from "./player.js";
import { startBrowser, startServer } from "./visit.js";

export const scratch = mkdtempSync(join(tmpdir(), "throng-"));
export const server = await startServer(dirname(builtSite));
export const url = `${server.url}${basename(builtSite)}/`;
const browser = await startBrowser();
after(async () => {
  await browser.close();
  server.stop();
  rmSync(scratch, { recursive: true });
});

/** @param {...string} words */
export function native(...words) {
  const env = { ...process.env, THRONG_HOME: join(scratch, "home") };
  return execFileSync(join(root, "build/throng"), words, { cwd: scratch, env }).toString();
}

/**
 * A player with a browser profile of their own, which ends with the test.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export async function newPlayer(test, device) {
  const context = await browser.newContext({ serviceWorkers: "block", ...device });
  test.after(() => context.close());
  return new Player(await context.newPage(), device.hasTouch ?? false);
}

/**
 * From the title to the first level's first wave, with a tower built, by mouse.
 * @param {Player} player
 */
export async function startFighting(player) {
  await player.press("Play", "bend", "Mortar");
  await player.click(await player.pixelOf([860, 275]));
  await player.press("Start wave");
  return player.until((seen) => seen.alive > 20);
}
