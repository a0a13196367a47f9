// Compares the time of a step in Node with that of build/throng on one thread: the median of steps 181 to 300, at the
// best of three turns each.
//
// usage: node tests/web/speed.js SCENE [PROGRAM]
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, throng } from "./places.js";

const [file, program = join(root, "build/throng")] = process.argv.slice(2);
if (!file) throw new Error("usage: node tests/web/speed.js SCENE [PROGRAM]");
let native = Infinity;
let wasm = Infinity;
for (let turn = 0; turn < 3; turn++) {
  const words = ["sim", file, "--seconds", "5", "--threads", "1", "--json"];
  const result = JSON.parse(execFileSync(program, words).toString());
  const simulation = await throng.loadScene(readFileSync(file, "utf8"));
  const times = Array.from({ length: result.steps }, () => {
    const start = performance.now();
    simulation.step();
    return performance.now() - start;
  });
  if (simulation.hash() !== result.hash) throw new Error("the two did not do the same work: their hashes differ");
  native = Math.min(native, result.step_ms);
  wasm = Math.min(wasm, times.slice(-120).sort((a, b) => a - b)[60]);
}
console.log(`native ${native.toFixed(3)} ms, WebAssembly ${wasm.toFixed(3)} ms: ${(wasm / native).toFixed(2)} times`);
