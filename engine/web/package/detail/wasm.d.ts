// The module that Emscripten makes of binding/exports.cpp.

/** Each returns a status, and leaves a reply. */
export interface Calls {
  _reserve_argument(size: number): number;
  _set_gallery(): number;
  _load_text(): number;
  _step(): number;
  _blast(x: number, y: number, radius: number, speed: number): number;
  _set_pointer(x: number, y: number): number;
  _send_walkers(x: number, y: number): number;
  _release_walkers(): number;
  _set_goal(): number;
  _add_block(): number;
  _remove_block(block: number): number;
  _read_column(): number;
  _read_events(): number;
  _read_hash(): number;
  _read_census(): number;
  _read_paths(): number;
  _read_sprites(): number;
  _read_staging(): number;
}

export interface Wasm extends Calls {
  /** Replaced whenever the memory grows. */
  HEAPU8: Uint8Array;
  FS: {
    chdir(folder: string): void;
    mkdirTree(folder: string): void;
    writeFile(file: string, content: string | Uint8Array): void;
  };
  _reply_data(): number;
  _reply_size(): number;
  /** A capacity below 0 is the engine's default. */
  _configure(seedHigh: number, seedLow: number, hz: number, capacity: number): void;
  _steps_done(): number;
}

export default function start(hooks: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}): Promise<Wasm>;
