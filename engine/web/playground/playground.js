// Ties the text to the crowd: whichever of them the user changes, the other follows.
/** @import { Diagnostic, Point } from "../package/throng.js" */
/** @import { WrittenPoint } from "../package/detail/staging.js" */
/** @import { loadLibrary } from "./library.js" */
import { SceneError, loadScene } from "../package/throng.js";
import { Editor } from "./editor.js";
import { element, make } from "./elements.js";
import { Handles } from "./handles.js";
import { Shelf } from "./library.js";
import { indexAt, withPoint } from "./point_text.js";
import { Stage } from "./stage.js";

/** So that a slip of the finger in a `count` cannot freeze the page. */
const capacity = 250_000;
const typingPauseMs = 250;
/** A scene with roads opens this many seconds in, when there is a crowd on them. */
const headStart = 18;

export class Playground {
  #drafts = new Shelf("draft");
  #reverted = new Shelf("reverted");
  #editor = new Editor(() => this.#typed());
  #handles = new Handles((point, to) => this.#movePoint(point, to), () => this.#endDrag());
  #stage;
  #originals;
  #files;
  #file = "";
  /** The last text that loaded; none while another scene is on its way. @type {string | undefined} */
  #running;
  /** Counts the starts, of which only the latest may take the stage. */
  #starts = 0;
  #timer = 0;
  /** The text before and after each drag. The browser's own undo knows only of typing. @type {string[][]} */
  #drags = [];
  #dragging = false;

  /** @param {Awaited<ReturnType<typeof loadLibrary>>} library */
  constructor(library) {
    this.#originals = library.originals;
    this.#files = Object.fromEntries(library.pictures.map((name) => [name, ""]));
    this.#stage = new Stage(library, (error) => {
      this.#pause(true);
      this.#report(error);
    });
    for (const file of library.scenes) {
      const button = make("button", "", file.slice(0, -".json".length));
      button.value = file;
      button.addEventListener("click", () => (location.hash = encodeURIComponent(file)));
      element("scenes").append(button);
    }
    element("pause").addEventListener("click", () => this.#pause(!this.#stage.paused));
    element("restart").addEventListener("click", () => this.#start(this.#running ?? this.#original, 0));
    element("revert").addEventListener("click", () => this.#revert());
    element("download").addEventListener("click", () => this.#download());
    addEventListener("keydown", (event) => {
      const undo = (event.ctrlKey || event.metaKey) && event.key === "z";
      if (undo && this.#undoDrag()) event.preventDefault();
    });
    addEventListener("hashchange", () => this.#open());
    addEventListener("storage", () => this.#replace(this.#drafts.get(this.#file) ?? this.#original)); // in another tab
    addEventListener("beforeunload", (event) => {
      if (this.#drafts.atRisk) event.preventDefault();
    });
    this.#open();
  }

  get #original() {
    return this.#originals.get(this.#file) ?? "";
  }

  /** The scene that the address names. */
  #open() {
    const files = [...this.#originals.keys()];
    const named = files.find((file) => `#${encodeURIComponent(file)}` === location.hash);
    this.#file = named ?? (files.includes("armies.json") ? "armies.json" : files[0]);
    this.#editor.text = this.#drafts.get(this.#file) ?? this.#original;
    element("editor").scrollTo(0, 0);
    this.#label();
    element("scenes").querySelector("[aria-current=true]")?.scrollIntoView({ inline: "center", block: "nearest" });
    this.#start(this.#original, headStart);
  }

  /**
   * Runs the editor's text from its beginning, or `fallback` if that has errors.
   * @param {string} fallback @param {number} seconds
   */
  async #start(fallback, seconds) {
    const start = ++this.#starts;
    this.#running = undefined;
    this.#handles.show([], [1, 1]);
    for (const text of [this.#editor.text, fallback]) {
      try {
        const simulation = await loadScene(text, { capacity, files: this.#files });
        if (start !== this.#starts) return simulation.free();
        this.#stage.show(simulation);
        this.#stage.headStart = this.#stage.points.length > 0 ? seconds : 0;
        this.#running = text;
        this.#pause(false);
        return this.#apply();
      } catch (error) {
        if (start !== this.#starts) return;
        this.#report(error);
      }
    }
  }

  /** Lets the crowd go on by the editor's text, if that is sound. */
  #apply() {
    clearTimeout(this.#timer);
    const simulation = this.#stage.simulation;
    const text = this.#editor.text;
    if (!simulation || this.#running === undefined) return;
    try {
      if (text !== this.#running) {
        simulation.reload(text);
        this.#stage.show(simulation);
        this.#running = text;
      }
      const notes = this.#stage.unknownSprites.map((name) => `There is no sprite "${name}".`);
      this.#showProblems(simulation.scene.warnings, notes);
    } catch (error) {
      this.#report(error);
    }
    const { name, about, size } = simulation.scene;
    const points = text === this.#running ? this.#stage.points : [];
    this.#handles.show(points, size);
    element("name").textContent = name || this.#file;
    element("about").textContent = element("about").title = about;
    const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
    element("hint").textContent = `${verb} to blast.${points.length > 0 ? " Drag a point to bend the road." : ""}`;
  }

  /** @param {unknown} error */
  #report(error) {
    if (!(error instanceof SceneError)) return this.#showProblems([], [String(error)]);
    this.#showProblems(error.diagnostics, this.#running === undefined ? [] : ["The last good scene runs on."]);
  }

  /** @param {Diagnostic[]} diagnostics @param {string[]} notes */
  #showProblems(diagnostics, notes) {
    const risk = this.#drafts.atRisk ? ["This browser does not store your edits. Download them before you leave."] : [];
    this.#editor.showProblems(diagnostics, [...notes, ...risk]);
  }

  #typed() {
    this.#keep();
    clearTimeout(this.#timer);
    const neverRan = this.#running === undefined;
    this.#timer = window.setTimeout(() => (neverRan ? this.#start(this.#original, 0) : this.#apply()), typingPauseMs);
  }

  /** @param {string} text */
  #replace(text) {
    if (text === this.#editor.text) return;
    this.#editor.text = text;
    this.#label();
    this.#apply();
  }

  #keep() {
    const text = this.#editor.text;
    this.#drafts.set(this.#file, text === this.#original ? undefined : text);
    this.#label();
  }

  /** @param {WrittenPoint} point @param {Point} to */
  #movePoint(point, to) {
    const before = this.#editor.text;
    if (before !== this.#running) return this.#apply(); // the point's offsets are of another text
    this.#replace(withPoint(before, point.offsets, to));
    if (this.#editor.text !== this.#running) this.#replace(before); // the point cannot go there
    this.#keep();
    this.#editor.light(indexAt(before, Math.min(...point.offsets)));
    const start = (this.#dragging ? this.#drags.pop()?.[0] : undefined) ?? before;
    this.#drags.push([start, this.#editor.text]);
    this.#dragging = true;
  }

  #endDrag() {
    this.#dragging = false;
    this.#editor.light();
  }

  /** Returns whether the last change was a drag. */
  #undoDrag() {
    const [before, after] = this.#drags.at(-1) ?? [];
    if (after !== this.#editor.text) return false;
    this.#drags.pop();
    this.#endDrag();
    this.#replace(before);
    this.#keep();
    return true;
  }

  /** Goes back to the original, or from there to the text that was last given up. */
  #revert() {
    const edited = this.#editor.text !== this.#original;
    if (edited) this.#reverted.set(this.#file, this.#editor.text);
    this.#replace(edited ? this.#original : (this.#reverted.get(this.#file) ?? this.#original));
    this.#keep();
  }

  #download() {
    const href = URL.createObjectURL(new Blob([this.#editor.text], { type: "application/json" }));
    Object.assign(make("a", ""), { href, download: this.#file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    for (const name of Object.keys(this.#files).filter((picture) => this.#editor.text.includes(`"${picture}"`))) {
      Object.assign(make("a", ""), { href: `scenes/${encodeURIComponent(name)}`, download: name }).click();
    }
  }

  /** @param {boolean} paused */
  #pause(paused) {
    this.#stage.paused = paused;
    element("pause").textContent = paused ? "Play" : "Pause";
  }

  #label() {
    const edited = this.#editor.text !== this.#original;
    element("file").textContent = this.#file;
    element("revert").textContent = edited ? "Revert" : "Undo revert";
    element("revert").hidden = !edited && this.#reverted.get(this.#file) === undefined;
    for (const button of element("scenes").querySelectorAll("button")) {
      button.setAttribute("aria-current", String(button.value === this.#file));
      button.classList.toggle("edited", this.#drafts.get(button.value) !== undefined);
    }
  }
}
