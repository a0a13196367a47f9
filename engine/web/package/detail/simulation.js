// throng.d.ts says what each call promises.
/** @import * as Api from "../throng.js" */
import {
  checkChoice, checkKeyed, checkNumber, checkPoint, checkText, checkWhole, checkedIds, checkedJson,
} from "./checks.js";
import { Engine } from "./engine.js";

const columnTypes = {
  id: Float64Array,
  emitter: Uint32Array,
  position: Float32Array,
  velocity: Float32Array,
  angle: Float32Array,
  radius: Float32Array,
  height: Float32Array,
  age: Float32Array,
  scale: Float32Array,
  colour: Uint8Array,
  sprite: Int32Array,
  resting: Uint8Array,
  stranded: Uint8Array,
  breaking: Uint8Array,
};
const eventKinds = ["spawned", "arrived", "died", "landed", "stranded"];
/** See binding/reports.hpp. */
const eventFields = 8;

/** @type {WeakMap<Api.Simulation, Engine>} */
const engines = new WeakMap();
/** Only these are overwritten: beyond the end of a caller's own array may lie other data. */
const columnBuffers = new WeakSet();

/** @param {Api.Simulation} simulation */
function engineOf(simulation) {
  if (!(simulation instanceof Simulation)) throw new TypeError("a method was called without its simulation");
  const engine = engines.get(simulation);
  if (!engine) throw new Error("the simulation has been freed");
  return engine;
}

/** @param {Engine} engine @param {string} text @param {Api.Files} files @returns {Api.Scene} */
function load(engine, text, files) {
  checkText("the scene", text);
  checkKeyed("files", files);
  engine.addFiles(files);
  engine.give(text);
  const scene = engine.json("_load_text");
  return { ...scene, warnings: engine.withKeys(scene.warnings) };
}

/** @implements {Api.Simulation} */
export class Simulation {
  #scene;
  #hz;

  /** @param {Engine} engine @param {Api.Scene} scene @param {number} hz */
  constructor(engine, scene, hz) {
    engines.set(this, engine);
    this.#scene = scene;
    this.#hz = hz;
  }

  get scene() {
    return this.#scene;
  }

  /** @returns {number} */
  get steps() {
    return engineOf(this).wasm._steps_done();
  }

  get time() {
    return this.steps / this.#hz;
  }

  step() {
    if (arguments.length > 0) throw new TypeError("step() takes no argument: each call is one step of 1 / hz seconds");
    engineOf(this).call("_step");
  }

  /** @type {Api.Simulation["reload"]} */
  reload(text, files = {}) {
    this.#scene = load(engineOf(this), text, files);
  }

  /** @type {Api.Simulation["blast"]} */
  blast(blast) {
    checkKeyed("a blast", blast);
    const { at, radius, speed } = blast;
    checkPoint("at", at);
    checkNumber("radius", radius);
    checkNumber("speed", speed);
    return engineOf(this).view("_blast", at[0], at[1], radius, speed).getUint32(0, true);
  }

  /** @type {Api.Simulation["setPointer"]} */
  setPointer(at) {
    checkPoint("the pointer", at);
    engineOf(this).call("_set_pointer", at[0], at[1]);
  }

  /** @type {Api.Simulation["send"]} */
  send(ids, place) {
    checkPoint("the place", place);
    const engine = engineOf(this);
    engine.give(checkedIds("ids", ids));
    return engine.view("_send_walkers", place[0], place[1]).getUint32(0, true);
  }

  /** @type {Api.Simulation["release"]} */
  release(ids) {
    const engine = engineOf(this);
    engine.give(checkedIds("ids", ids));
    engine.call("_release_walkers");
  }

  /** @type {Api.Simulation["setGoal"]} */
  setGoal(emitter, zone) {
    if (emitter !== null) checkChoice("emitter", emitter, this.#scene.emitters);
    checkKeyed("the zone", zone);
    const engine = engineOf(this);
    engine.give(checkedJson([emitter, zone]));
    engine.call("_set_goal");
  }

  /** @type {Api.Simulation["addBlock"]} */
  addBlock(block) {
    checkKeyed("a block", block);
    for (const key of Object.keys(block)) checkChoice("part of a block", key, ["at", "size", "radius", "toll"]);
    checkPoint("at", block.at);
    if (block.size === undefined && block.radius === undefined) throw new TypeError("a block needs a size or a radius");
    const engine = engineOf(this);
    engine.give(checkedJson(block));
    return engine.view("_add_block").getFloat64(0, true);
  }

  /** @type {Api.Simulation["removeBlock"]} */
  removeBlock(block) {
    checkNumber("the block", block);
    return engineOf(this).call("_remove_block", block)[0] === 1;
  }

  /**
   * @template {keyof Api.Columns} Name
   * @param {Name} name
   * @param {Api.Columns[Name]} [reuse]
   */
  column(name, reuse) {
    checkChoice("column", name, Object.keys(columnTypes));
    const Type = columnTypes[name];
    if (reuse !== undefined && !(reuse instanceof Type && columnBuffers.has(reuse.buffer))) {
      throw new TypeError(`the column "${name}" can reuse only a ${Type.name} that column() returned`);
    }
    const engine = engineOf(this);
    engine.give(name);
    const bytes = engine.call("_read_column");
    let buffer = /** @type {ArrayBuffer | undefined} */ (reuse?.buffer);
    if (!buffer?.byteLength || buffer.byteLength < bytes.length) {
      buffer = new ArrayBuffer(reuse ? 2 * bytes.length : bytes.length); // a crowd that has grown will grow more
      columnBuffers.add(buffer);
    }
    new Uint8Array(buffer).set(bytes);
    return /** @type {Api.Columns[Name]} */ (new Type(buffer, 0, bytes.length / Type.BYTES_PER_ELEMENT));
  }

  /**
   * @template {keyof Api.Events} Kind
   * @param {Kind} kind
   */
  events(kind) {
    checkChoice("kind of event", kind, eventKinds);
    const engine = engineOf(this);
    engine.give(kind);
    const records = new Float64Array(engine.call("_read_events").slice().buffer);
    return Array.from({ length: records.length / eventFields }, (_, index) => {
      const [id, emitter, x, y, vx, vy, first, second] = records.subarray(index * eventFields);
      /** @type {Api.ParticleEvent} */
      const event = { id, emitter, position: [x, y], velocity: [vx, vy] };
      if (kind === "died") Object.assign(event, { cause: engine.textAt(first, second) });
      if (kind === "landed") Object.assign(event, { speed: first });
      return /** @type {Api.Events[Kind]} */ (event);
    });
  }

  /** @returns {Api.Census} */
  census() {
    return engineOf(this).json("_read_census");
  }

  hash() {
    return engineOf(this).view("_read_hash").getBigUint64(0, true).toString(16).padStart(16, "0");
  }

  /** @returns {Api.Path[]} */
  paths() {
    return engineOf(this).json("_read_paths");
  }

  sprites() {
    const engine = engineOf(this);
    /** @type {Api.Sprite[]} */
    const sprites = engine.json("_read_sprites");
    return sprites.map((sprite) => ({ ...sprite, name: engine.keyOf(sprite.name) }));
  }

  /** @returns {Api.Diagnostic[]} */
  scriptErrors() {
    const engine = engineOf(this);
    return engine.withKeys(engine.json("_read_script_faults")).filter(({ severity }) => severity === "error");
  }

  free() {
    engines.delete(this);
  }
}

/** @type {typeof Api.loadScene} */
export async function loadScene(text, options = {}) {
  checkKeyed("options", options);
  for (const key of Object.keys(options)) checkChoice("option", key, ["seed", "hz", "capacity", "files"]);
  const { seed = 1, hz = 60, capacity, files = {} } = options;
  checkWhole("seed", seed, 64);
  checkWhole("hz", hz, 31);
  if (capacity !== undefined) checkWhole("capacity", capacity, 53);
  const engine = await Engine.start();
  engine.wasm._configure(Number(BigInt(seed) >> 32n), Number(BigInt(seed) & 0xffffffffn), hz, capacity ?? -1);
  return new Simulation(engine, load(engine, text, files), hz);
}
