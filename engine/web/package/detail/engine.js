// One instance of the WebAssembly module. Each simulation has its own, so that its memory goes when it does, and so
// that one which runs out of memory harms no other.
/** @import { Calls, Wasm } from "./wasm.js" */
/** @import { Diagnostic, Files } from "../throng.js" */
import { SceneError } from "./scene_error.js";
import start from "./wasm.js";

const Status = { done: 0, badScene: 1, refused: 2, outOfMemory: 3 };
/** Where the scene lies in the instance's own file system, which is in memory. */
export const home = "/scene";
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  const url = new URL("./wasm.wasm", import.meta.url);
  if (url.protocol === "file:" && typeof process === "object") {
    const name = "node:fs/promises"; // not a literal, which a bundler for the web would try to resolve
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return WebAssembly.compile(await readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @param {string} name A path from the scene, or an absolute one. */
function absolute(name) {
  const path = name.replaceAll("\\", "/");
  const parts = [];
  for (const part of (path.startsWith("/") ? path : `${home}/${path}`).split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return `/${parts.join("/")}`;
}

export class Engine {
  /** The key that each file was given under, by its absolute path. @type {Map<string, string>} */
  #keys = new Map();

  static async start() {
    compiled ??= compile().catch((error) => {
      compiled = undefined; // the network may be back for the next try
      throw error;
    });
    const module = await compiled;
    /** @type {Wasm} */
    const wasm = await new Promise((resolve, reject) => {
      start({
        instantiateWasm(imports, receive) {
          WebAssembly.instantiate(module, imports).then(receive).catch(reject);
          return {};
        },
      }).then(resolve, reject);
    });
    return new Engine(wasm);
  }

  /** @param {Wasm} wasm */
  constructor(wasm) {
    this.wasm = wasm;
    wasm.FS.mkdirTree(home);
    wasm.FS.chdir(home);
  }

  /** @param {Files} files */
  addFiles(files) {
    for (const [key, content] of Object.entries(files)) {
      if (typeof content !== "string" && !(content instanceof Uint8Array)) {
        throw new TypeError(`the file "${key}" must be a string or a Uint8Array`);
      }
      const path = absolute(key);
      try {
        this.wasm.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.wasm.FS.writeFile(path, content);
      } catch (cause) {
        throw new RangeError(`"${key}" cannot be the path of a file`, { cause });
      }
      this.#keys.set(path, key);
    }
  }

  /** The caller's name for a file that the engine names. Any other name is left as it is. @param {string} name */
  keyOf(name) {
    return (name.startsWith("/") && this.#keys.get(absolute(name))) || name;
  }

  /** @param {Diagnostic[]} diagnostics */
  withKeys(diagnostics) {
    return diagnostics.map((each) => ({
      ...each,
      file: this.#keys.get(absolute(each.file)) ?? each.file,
      message: each.message.replaceAll(` ${home}/`, " "),
    }));
  }

  /** Hands over what the next call takes. @param {string | Float64Array} argument An array is a whole buffer. */
  give(argument) {
    const bytes = typeof argument === "string" ? encoder.encode(argument) : new Uint8Array(argument.buffer);
    const address = this.view("_reserve_argument", bytes.length).getUint32(0, true);
    this.wasm.HEAPU8.set(bytes, address);
  }

  /**
   * Returns the reply, which lies in the module's memory and is good only until the next call.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} numbers
   */
  call(name, ...numbers) {
    const status = Reflect.apply(this.wasm[name], undefined, numbers);
    const address = this.wasm._reply_data();
    const reply = this.wasm.HEAPU8.subarray(address, address + this.wasm._reply_size());
    if (status === Status.done) return reply;
    if (status === Status.badScene) throw new SceneError(this.withKeys(JSON.parse(decoder.decode(reply))));
    if (status === Status.refused) throw new RangeError(decoder.decode(reply));
    throw new Error("the simulation is out of memory");
  }

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} numbers
   */
  view(name, ...numbers) {
    const reply = this.call(name, ...numbers);
    return new DataView(reply.buffer, reply.byteOffset, reply.length);
  }

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} numbers
   */
  json(name, ...numbers) {
    return JSON.parse(decoder.decode(this.call(name, ...numbers)));
  }

  /** @param {number} address @param {number} size */
  textAt(address, size) {
    return decoder.decode(this.wasm.HEAPU8.subarray(address, address + size));
  }
}
