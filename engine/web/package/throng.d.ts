// Units are world units, seconds and degrees. y points down; angle 0 is along +x, and 90 along +y.

/**
 * Reads a scene, and makes a simulation of it at time 0.
 * Rejects with a SceneError for a bad scene, script or drawing, and with a TypeError or RangeError for a bad option.
 */
export function loadScene(text: string, options?: SceneOptions): Promise<Simulation>;

export interface SceneOptions {
  /** A whole number below 2⁶⁴. The default is 1. */
  seed?: number | bigint;
  /** Steps a second. The default is 60. */
  hz?: number;
  /** The most particles that may be alive at once. Births beyond it are counted as `refused`. */
  capacity?: number;
  files?: Files;
}

/**
 * The files that a scene names, by their paths from it: Lua scripts, the drawings that paths come from, and pictures.
 * Pictures are never read, so they may be empty.
 */
export type Files = Readonly<Record<string, string | Uint8Array>>;

export type Point = readonly [x: number, y: number];

/** Whatever a simulation returns is a copy: it stays good after `step`, `reload` and `free`. */
export interface Simulation {
  /** As last loaded. */
  readonly scene: Scene;
  /** How many steps have been taken. */
  readonly steps: number;
  /** `steps` / `hz`. */
  readonly time: number;

  /** Advances by 1 / `hz` seconds. */
  step(): void;
  /**
   * Goes on with an edited scene: the clock and the particles carry over, and emitters are matched by name. `files`
   * add to those given before. After a SceneError, the scene from before runs on.
   */
  reload(text: string, files?: Files): void;
  /** Throws particles away from `at` by `speed` × (1 − distance / `radius`) / mass. Returns how many it caught. */
  blast(blast: { at: Point; radius: number; speed: number }): number;
  /** For the emitters and actions that follow the pointer. */
  setPointer(at: Point): void;

  /**
   * Orders walkers, by their ids, to gather at a place and rest. It holds in place of the zone of their `go_to`. Those
   * that are gone, or have no `go_to`, are passed over. Returns how many took the order.
   */
  send(ids: readonly number[] | Float64Array, place: Point): number;
  /** Takes their orders back: they go to the zone of their `go_to` again, or wait if it has none. */
  release(ids: readonly number[] | Float64Array): void;
  /**
   * Replaces the zone of the first `go_to` of the emitter of that name, until the next `reload`. With null, it is the
   * first among the scene's own `actions`.
   */
  setGoal(emitter: string | null, zone: Zone): void;
  /** Makes ground solid to all who find their own way, also after a `reload`. Returns a number for `removeBlock`. */
  addBlock(block: Block): number;
  /** Returns whether it was there. */
  removeBlock(block: number): boolean;

  /**
   * A value for each living particle, emitter by emitter. All columns have the same order until the next `step` or
   * `reload`; `id` follows a particle beyond that.
   *
   * `reuse` is an earlier result that you have done with. Its memory may be overwritten to hold this one.
   */
  column<Name extends keyof Columns>(name: Name, reuse?: Columns[Name]): Columns[Name];
  /** Those of the last step. */
  events<Kind extends keyof Events>(kind: Kind): Events[Kind][];
  census(): Census;
  /** Of the whole state: 16 hexadecimal digits, as `throng sim --json` prints it. */
  hash(): string;
  paths(): Path[];
  /** What the column `sprite` indexes. Steps may add to it. */
  sprites(): Sprite[];
  /**
   * Why scripts have failed in a step, each at its line. Such a script is stopped until a `reload` brings another
   * version of it, and everything else goes on.
   */
  scriptErrors(): Diagnostic[];

  /**
   * Lets go of the memory, also while something still refers to the simulation. One that is forgotten is collected
   * without this. Afterwards, other calls throw.
   */
  free(): void;
}

/** As a scene writes it, in world units: `{type: "disc", center: [850, 400], radius: 20}`. */
export interface Zone {
  readonly type: string;
  readonly [parameter: string]: unknown;
}

/** It needs a `size`, a `radius` or both. */
export interface Block {
  at: Point;
  /** Of an upright rectangle about `at`. */
  size?: Point;
  /** By which that is grown. With no size, it is a disc. */
  radius?: number;
  /**
   * Above 0, it can be broken, at a cost like that of walking this far. Those who have no other way press against the
   * cheapest, and are `breaking`. Removing it is up to you.
   */
  toll?: number;
}

export interface Columns {
  /** Stays with its particle. A `reload` that adds, removes or reorders emitters gives out new ones. */
  id: Float64Array;
  /** An index into `scene.emitters`. */
  emitter: Uint32Array;
  /** x and y for each particle. */
  position: Float32Array;
  /** x and y for each particle. */
  velocity: Float32Array;
  /** Which way it faces; 0 if nothing turns it. */
  angle: Float32Array;
  /** Of its body, or 0. */
  radius: Float32Array;
  /** Above the ground. */
  height: Float32Array;
  /** 0 if no behaviour of its emitter uses its age. */
  age: Float32Array;
  /** A factor on the drawn size. */
  scale: Float32Array;
  /** Red, green, blue and alpha for each particle: sRGB, not premultiplied. White if nothing colours it. */
  colour: Uint8Array;
  /** An index into `sprites()`, or -1. */
  sprite: Int32Array;
  /** 1 if it finds its own way and has gone as far as it means to, and else 0. */
  resting: Uint8Array;
  /** 1 if it has no way to its goal, and else 0. */
  stranded: Uint8Array;
  /** 1 if its only ways lead through blocks that can be broken, and else 0. */
  breaking: Uint8Array;
}

export interface Events {
  spawned: ParticleEvent;
  /** It reached the end of its path or its goal, and is gone. */
  arrived: ParticleEvent;
  /** It was removed in any other way. `cause` is the type of the action that killed it, unless that gave another. */
  died: ParticleEvent & { cause: string };
  /** It was thrown, and came down at `speed`. */
  landed: ParticleEvent & { speed: number };
  /** It has found that it has no way to its goal, and waits until there is one. */
  stranded: ParticleEvent;
}

/** The particle as it was at the end of the step. */
export interface ParticleEvent {
  id: number;
  emitter: number;
  position: Point;
  velocity: Point;
}

/** Always, spawned = alive + arrived + killed. */
export interface Census {
  spawned: number;
  alive: number;
  peakAlive: number;
  arrived: number;
  killed: number;
  /** Births that did not happen because the simulation was full. */
  refused: number;
}

export interface Scene {
  name: string;
  about: string;
  /** Frames the view, and confines nobody. */
  size: Point;
  /** Their names. */
  emitters: string[];
  warnings: Diagnostic[];
}

export interface Path {
  name: string;
  length: number;
  closed: boolean;
  /** A "quickest" one is no road: it has a wayline at each point, and walkers find their own way between them. */
  route: "drawn" | "quickest";
  waylines: Wayline[];
}

/** A segment across the road. */
export interface Wayline {
  at: Point;
  /** The unit tangent; the line lies across it. */
  direction: Point;
  width: number;
  /** Along the path from its start. */
  distance: number;
}

export interface Sprite {
  /** A stock name, or a key of `files`. */
  name: string;
  /** Side by side in the picture. */
  frames: number;
  /** Frames a second of the particle's age. */
  frameRate: number;
  /** It adds light, and hides nothing. */
  additive: boolean;
}

export interface Diagnostic {
  severity: "error" | "warning";
  /** A key of `files`; empty for the scene itself. */
  file: string;
  /** From 1. */
  line: number;
  /** From 1, in code points. */
  column: number;
  message: string;
}

/** Its message has a `line:column: error: cause` for each of the diagnostics. */
export class SceneError extends Error {
  private constructor();
  readonly diagnostics: Diagnostic[];
}
