// The module that Emscripten makes of binding/exports.cpp and studio/studio_exports.cpp.

/** Each returns a status, and leaves a reply. */
export interface Calls {
  _reserve_argument(size: number): number;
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
  _read_script_faults(): number;

  _open_studio(capacity: number): number;
  _drop_simulation(): number;
  _show_text(hasNewPictures: boolean): number;
  _click_blast(x: number, y: number): number;
  _draw_frame(width: number, height: number, share: number): number;
  _read_points(): number;
  _read_used_files(): number;
  _zip_files(): number;
  _unzip_file(): number;
}

export interface Wasm extends Calls {
  /** Replaced whenever the memory grows. */
  HEAPU8: Uint8Array;
  FS: import("../../media/files.js").FileSystem & {
    chdir(folder: string): void;
    writeFile(file: string, content: string | Uint8Array): void;
  };
  /** Where the engine's renderer gets its pictures. Only the playground has any. */
  pictures?: import("../../media/pictures.js").Pictures;
  _reply_data(): number;
  _reply_size(): number;
  /** A capacity below 0 is the engine's default. */
  _configure(seedHigh: number, seedLow: number, hz: number, capacity: number): void;
  _steps_done(): number;
}

export default function start(hooks: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}): Promise<Wasm>;
