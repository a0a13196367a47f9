// Downloads the game's program and data, and calls it.
import { putFile } from "../../../../engine/web/media/files.js";
import { sizes } from "./sizes.js";
import instantiate from "./wasm.js";

/**
 * They are stored compressed, as a plain server would not do that.
 * @param {keyof typeof sizes} name
 * @param {(bytes: number) => void} arrived
 */
async function download(name, arrived) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      arrived(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const unpacker = new DecompressionStream("gzip");
  const response = await fetch(new URL(name, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error(`${name} did not arrive (${response?.status ?? "no connection"})`);
  try {
    return new Uint8Array(await new Response(response.body?.pipeThrough(counter).pipeThrough(unpacker)).arrayBuffer());
  } catch {
    throw new Error(`the download of ${name} was cut short`);
  }
}

/**
 * Emscripten keeps a file that another was renamed over, and finds it again once that one is removed.
 * @param {any} fs
 */
function forgetReplacedFiles(fs) {
  const { rename } = fs;
  fs.rename = (/** @type {string} */ from, /** @type {string} */ to) => {
    const [moved, replaced] = [from, to].map((path) => fs.analyzePath(path).object);
    rename(from, to);
    if (replaced && replaced !== moved) fs.destroyNode(replaced);
  };
}

/** @param {(share: number) => void} progress */
export async function loadProgram(progress) {
  if (!globalThis.DecompressionStream) throw new Error("this browser is too old");
  let count = 0;
  const arrived = (/** @type {number} */ bytes) => progress((count += bytes) / (sizes["code.bin"] + sizes["data.bin"]));
  const [module, data] = await Promise.all([
    download("code.bin", arrived).then((wasmBinary) => instantiate({ wasmBinary })),
    download("data.bin", arrived),
  ]);
  forgetReplacedFiles(module.FS);
  // A line of JSON with each file's path and length, and then the files.
  let at = data.indexOf(10) + 1;
  for (const [path, length] of JSON.parse(new TextDecoder().decode(data.subarray(0, at)))) {
    putFile(module.FS, path, data.subarray(at, (at += length)));
  }
  return module;
}

/**
 * One of the calls of game/web/sitting.cpp.
 * @param {import("./wasm.js").Module} module
 * @param {string} name
 * @param {object} question
 */
export function ask(module, name, question = {}) {
  const bytes = new TextEncoder().encode(`${name}\0${JSON.stringify(question)}\0`);
  const address = module._malloc(bytes.length);
  module.HEAPU8.set(bytes, address);
  const answer = JSON.parse(module.UTF8ToString(module._ask(address, address + name.length + 1)));
  module._free(address);
  if (answer.fault) throw new Error(answer.fault);
  return answer;
}
