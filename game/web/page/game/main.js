// Starts the game, gives it its frames, and grants what each frame wishes for.
import { Pictures } from "../../../../engine/web/media/pictures.js";
import { Hands } from "./hands.js";
import { handOver, parcelOf, unwrap } from "./parcels.js";
import { ask, loadProgram } from "./program.js";
import { Screen } from "./screen.js";
import { Sound } from "./sound.js";
import { Store, playerFolder } from "./store.js";

/** In milliseconds. A battle is also saved now and then, in case the browser dies, if that takes a small share. */
const syncPeriod = 500;
const keepPeriod = 10_000;
const keepShare = 0.005;

/** @typedef {(text: string, button?: string, then?: () => void) => void} Tell */

class Game {
  #module;
  #tell;
  #store;
  #sound;
  #pictures;
  #hands = new Hands(() => this.#answerGesture());
  #picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
  /** @type {Screen | undefined} */
  #screen;
  /** @type {string[]} */
  #dropped = [];
  #drops = 0;
  #hadDrop = false;
  /** While this is above 0, no frame is drawn. */
  #waits = 0;
  #last = performance.now();
  #syncAt = 0;
  #keepAt = keepPeriod;
  #granted = { fullscreen: false, awake: false };
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  #wakeLock;

  /**
   * @param {import("./wasm.js").Module} module
   * @param {Tell} tell
   */
  constructor(module, tell) {
    this.#module = module;
    this.#tell = tell;
    this.#store = new Store(module.FS, tell);
    this.#sound = new Sound(module);
    this.#pictures = new Pictures(module.FS);
    Object.assign(module, { pictures: this.#pictures, sound: this.#sound, hands: this.#hands });
  }

  async start() {
    await Promise.all([this.#store.open(() => this.#decode()), this.#pictures.decode("/data")]);
    await Promise.all([this.#decode(), this.#sound.decode("/data")]);
    this.ask("start", { page: location.origin + location.pathname });
    this.#screen = new Screen(this.#module, new URLSearchParams(location.search).get("renderer"), () => {
      this.#suspend();
      this.#tell("The graphics card dropped the picture, so it is drawn anew. The game waits, and nothing is lost.");
    });
    this.#followLink();
    addEventListener("hashchange", () => this.#followLink());
    for (const type of ["keydown", "mouseup", "touchend"]) addEventListener(type, () => this.#sound.wake());
    addEventListener("pagehide", () => this.#suspend());
    document.addEventListener("visibilitychange", () => document.hidden && this.#suspend());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      if (event.dataTransfer) this.#take(parcelOf(event.dataTransfer));
    });
    this.#picker.onchange = () => {
      this.#take([...(this.#picker.files ?? [])].map((file) => [file.name, file]));
      this.#picker.value = "";
    };
    const tick = (/** @type {number} */ now) => {
      requestAnimationFrame(tick);
      this.#frame((now - this.#last) / 1000);
      this.#last = now;
    };
    requestAnimationFrame(tick);
  }

  /**
   * @param {string} name
   * @param {object} [question]
   */
  ask(name, question) {
    return ask(this.#module, name, question);
  }

  /** The code is then taken out of the address, so that a reload leads to the saved battle. */
  #followLink() {
    if (location.hash.length < 2) return;
    this.ask("challenge", { code: location.hash.slice(1) });
    history.replaceState(null, "", location.pathname + location.search);
  }

  async #decode() {
    this.#waits++;
    await Promise.allSettled([this.#pictures.decode(playerFolder), this.#sound.decode(playerFolder)]);
    this.#waits--;
  }

  /** @param {Promise<import("./parcels.js").Parcel> | import("./parcels.js").Parcel} parcel */
  async #take(parcel) {
    try {
      this.#dropped.push(...(await unwrap(this.#module.FS, `/dropped/${++this.#drops}`, await parcel)));
    } catch (error) {
      this.#tell(`That could not be opened: ${error instanceof Error ? error.message : error}.`);
    }
  }

  #suspend() {
    this.#sound.sleep();
    try {
      this.ask("suspend");
    } finally {
      this.#store.sync(true);
    }
  }

  /** Some browsers grant a wish only within the gesture, so the frames that lead to it are drawn at once. */
  #answerGesture() {
    while (this.#hands.isBehind && this.#screen && this.#waits === 0) this.#frame(0);
  }

  /** @param {number} seconds */
  #frame(seconds) {
    if (this.#waits > 0 || !this.#screen) return;
    try {
      const start = performance.now();
      const measures = this.#screen.fit();
      const dropped = this.#dropped.splice(0);
      const fullscreen = document.fullscreenElement instanceof Element;
      const input = { ...measures, ...this.#hands.take(measures), dropped, fullscreen };
      const wishes = this.ask("frame", { ...input, seconds: Math.max(seconds, 0) });
      this.#screen.show(wishes.pixels);
      this.#hands.expectText(wishes.typing, measures.density);
      this.#grant(wishes);
      this.#sound.keepMusicGoing();
      for (const path of dropped) this.#module.FS.unlink(path); // what was taken is on the shelf
      // The next frame may put back the level that a damaged one has replaced.
      if (dropped.length > 0 || this.#hadDrop) this.#decode();
      this.#hadDrop = dropped.length > 0;
      if (!input.down && !input.dragging) this.#screen.judge(start);
      this.#keep();
    } catch (error) {
      this.#waits = Infinity;
      const cause = error instanceof Error ? error.message : error;
      this.#tell(`Throng has stopped: ${cause}. Your saves are kept.`, "Start it again", () => location.reload());
      this.#suspend();
    }
  }

  #keep() {
    const now = performance.now();
    if (now >= this.#keepAt) {
      this.ask("keep");
      this.#keepAt = now + Math.max(keepPeriod, (performance.now() - now) / keepShare);
    }
    if (now >= this.#syncAt) {
      this.#store.sync();
      this.#syncAt = now + syncPeriod;
    }
  }

  /** @param {{download: string, file: boolean, fullscreen: boolean, awake: boolean}} wishes */
  #grant(wishes) {
    const ignore = () => {}; // a browser may refuse, and the game does without
    if (wishes.download) handOver(this.#module.FS, wishes.download);
    if (wishes.file) this.#picker.click();
    if (wishes.fullscreen !== this.#granted.fullscreen) {
      (wishes.fullscreen ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(ignore);
    }
    if (wishes.awake !== this.#granted.awake) {
      this.#wakeLock?.then((lock) => lock?.release());
      this.#wakeLock = wishes.awake ? navigator.wakeLock?.request().catch(ignore) : undefined;
    }
    this.#granted = wishes;
  }
}

/** @param {Tell} tell */
export async function play(tell) {
  const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
  const module = await loadProgram((share) => (bar.value = share));
  const game = new Game(module, tell);
  await game.start();
  document.getElementById("loading")?.setAttribute("hidden", "");
  // For the console, the tests and the benchmark.
  Object.assign(globalThis, { throng: { ask: game.ask.bind(game), files: module.FS } });
  addEventListener("touchend", () => navigator.storage?.persist(), { once: true }); // a phone is quick to make room
  navigator.serviceWorker?.register("offline.js").catch(() => {}); // only https and localhost may have one
}
