import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const builtPackage = join(root, "build-web/package");
export const builtSite = join(root, "build-web/site");

/** @type {typeof import("../../engine/web/package/throng.js")} */
export const throng = await import(pathToFileURL(join(builtPackage, "throng.js")).href);

/** @param {string} file From the root of the checkout. */
export const textOf = (file) => readFileSync(join(root, file), "utf8");

/** The lines of tests/golden/hashes.txt, which the native engine is held to as well. */
export const goldens = textOf("tests/golden/hashes.txt")
  .trim()
  .split("\n")
  .map((line) => {
    const [file, steps, hash] = line.split(" ");
    return { file, text: textOf(`tests/golden/${file}`), steps: Number(steps), hash };
  });
