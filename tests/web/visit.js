// Starts a plain file server, and a browser to visit it with.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { builtSite, root } from "./places.js";

/** @param {string} port */
export function spawnServer(port, folder = builtSite) {
  return spawn(process.execPath, [join(root, "engine/web/serve.mjs"), folder, port]);
}

export async function startServer(folder = builtSite) {
  const server = spawnServer("0", folder);
  server.stderr.pipe(process.stderr);
  const [line] = await once(server.stdout, "data");
  return { url: String(line).match(/http:\S+/)?.[0] ?? "", stop: () => server.kill() };
}

/** CHROMIUM names the browser, if it is not `chromium` on the PATH. */
export function startBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--enable-unsafe-swiftshader", // WebGL with no GPU
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

export const desktop = { viewport: { width: 1280, height: 720 } };
export const phone = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
/** With no GPU, each pixel costs time. */
export const small = { viewport: { width: 640, height: 360 } };
