// Uses the package as a stranger would: from its tarball, in a project of their own.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { builtPackage, root, textOf } from "./places.js";

const project = mkdtempSync(join(tmpdir(), "throng user "));
/** @param {string} program @param {string[]} words */
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
/** @param {string} file @param {string} language @param {number} number */
const block = (file, language, number = 1) => textOf(file).split(`\`\`\`${language}\n`)[number].split("```")[0];

/** @param {string} source */
function runModule(source) {
  writeFileSync(join(project, "user.js"), source);
  return run(process.execPath, "user.js");
}

before(() => {
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  const tarball = run("npm", "pack", "--silent", builtPackage).trim();
  run("npm", "install", "--offline", "--silent", "--no-audit", `./${tarball}`);
});
after(() => rmSync(project, { recursive: true }));

test("the manual's examples print what the manual says", () => {
  for (const number of [1, 2, 3]) {
    assert.equal(runModule(block("docs/web.md", "js", number)), block("docs/web.md", "text", number));
  }
});

test("the example that was released prints what it did, but for the figures", () => {
  const words = (/** @type {string} */ text) => text.replace(/[1-9][0-9]*/g, "N");
  assert.equal(words(runModule(block("tests/released/web.md", "js"))), words(block("tests/released/web.md", "text")));
});

test("the example in the package's README shows 100 particles", () => {
  assert.match(runModule(block("engine/web/package/README.md", "js")), /^Float32Array\(200\)/);
});

test("only the promised names can be imported", () => {
  const printed = runModule(`
    console.log(Object.keys(await import("throng-engine")).join());
    await import("throng-engine/detail/engine.js").catch((error) => console.log(error.code));`);
  assert.equal(printed, "SceneError,loadScene\nERR_PACKAGE_PATH_NOT_EXPORTED\n");
});

test("TypeScript accepts the manual's example, and refuses mistakes", () => {
  const mistakes = `
    // @ts-expect-error: no such column
    simulation.column("positions");
    // @ts-expect-error: colours are bytes
    const colours: Float32Array = simulation.column("colour");
    // @ts-expect-error: only a death has a cause
    simulation.events("arrived")[0].cause;
    // @ts-expect-error: a block has a place
    simulation.addBlock({ radius: 5 });
    simulation.setGoal("creeps", { type: "disc", radius: simulation.send(simulation.column("id"), [0, 0]) });
    const cause: string = simulation.events("died")[0].cause;`;
  writeFileSync(join(project, "user.ts"), block("docs/web.md", "js") + mistakes);
  const words = ["--strict", "--noEmit", "--target", "es2022", "--module", "nodenext", "user.ts"];
  const { status, stdout } = spawnSync(join(root, "tests/web/node_modules/.bin/tsc"), words, { cwd: project });
  assert.equal(status, 0, String(stdout));
});
