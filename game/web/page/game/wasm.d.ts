// What Emscripten makes of game/web/*.cpp.
import type { FileSystem } from "../../../../engine/web/media/files.js";

export interface Module {
  FS: FileSystem;
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAP16: Int16Array;
  UTF8ToString(address: number): string;
  _malloc(bytes: number): number;
  _free(address: number): void;
  _ask(name: number, json: number): number;
  _music(count: number): number;
}

export default function start(settings: { wasmBinary: Uint8Array }): Promise<Module>;
