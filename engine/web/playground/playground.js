// Ties the texts to the crowd: whichever of them the user changes, the other follows.
/** @import { Point } from "../package/throng.js" */
/** @import { Folder } from "./folder.js" */
/** @import { Studio, WrittenPoint } from "./studio.js" */
import { SceneError } from "../package/throng.js";
import { Editor } from "./editor.js";
import { element, onChoice, showChoices } from "./elements.js";
import { Handles } from "./handles.js";
import { indexAt, withPoint } from "./point_text.js";
import { Stage } from "./stage.js";
import { bytesOf, download, onFiles } from "./transfer.js";
import { onUndoKeys } from "./undo_keys.js";

const firstScene = "armies.json";
const typingPauseMs = 250;
/** A scene with roads opens this many seconds in, when there is a crowd on them. */
const headStart = 18;

/** @param {string} id @param {() => void} act */
function onPress(id, act) {
  element(id).addEventListener("click", act);
}

/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));
/** @param {string} scene */
const stemOf = (scene) => scene.slice(0, -".json".length);

export class Playground {
  #editor = new Editor((continues) => this.#typed(continues), (file) => this.#showFile(file));
  #handles = new Handles((point, to) => this.#movePoint(point, to), () => this.#endDrag());
  #stage;
  #studio;
  #folder;
  #scene = firstScene;
  /** The one in the editor. */
  #file = firstScene;
  /** The text that the crowd follows; none before it has started, or after it failed. @type {string | undefined} */
  #running;
  /** Why the crowd does not follow the texts as they are. @type {{error: unknown, notes: string[]} | undefined} */
  #trouble;
  /** What came of adding or downloading files. It shows until the next edit. @type {string[]} */
  #notices = [];
  /** Counts the calls of #apply, of which only the latest may take the stage. */
  #turns = 0;
  #timer = 0;
  #dragging = false;

  /** @param {Studio} studio @param {Folder} folder */
  constructor(studio, folder) {
    this.#studio = studio;
    this.#folder = folder;
    this.#stage = new Stage(studio, {
      onFailure: (error) => this.#fail(error),
      onScriptError: () => this.#showProblems(),
    });
    onChoice("scenes", (scene) => (location.hash = encodeURIComponent(scene)));
    onChoice("files", (file) => this.#showFile(file));
    onPress("pause", () => (this.#running === undefined ? this.#start(0) : this.#pause(!this.#stage.paused)));
    onPress("restart", () => this.#start(0));
    onPress("undo", () => this.#travel("undo"));
    onPress("redo", () => this.#travel("redo"));
    onPress("revert", () => this.#revert());
    onPress("download", () => this.#download());
    onFiles((files) => this.#add(files));
    // The text keeps the focus, and a phone its keyboard.
    for (const id of ["tools", "controls"]) {
      element(id).addEventListener("mousedown", (event) => event.preventDefault());
    }
    onUndoKeys((way) => this.#travel(way));
    addEventListener("hashchange", () => this.#open());
    // Another tab has edited; one that comes back by the browser's Back has not been told.
    addEventListener("storage", () => this.#edited(typingPauseMs));
    addEventListener("pageshow", ({ persisted }) => persisted && this.#edited(0));
    addEventListener("beforeunload", (event) => {
      if (folder.atRisk) event.preventDefault();
    });
    this.#open();
  }

  /** The scene that the address names. */
  #open() {
    const scenes = this.#folder.scenes();
    const at = (/** @type {string} */ hash) => scenes.find((scene) => `#${encodeURIComponent(scene)}` === hash);
    this.#scene = at(location.hash) ?? at(`#${firstScene}`) ?? scenes[0];
    this.#endDrag();
    this.#showFile(this.#scene);
    this.#start(headStart);
  }

  /** @param {number} seconds */
  #start(seconds) {
    this.#running = undefined;
    this.#handles.show([], [1, 1]);
    this.#apply(seconds);
  }

  /**
   * Lets the crowd go on by the texts, if they are sound. Where none is running it starts one, if need be from the last
   * good texts or the stock.
   */
  async #apply(seconds = headStart) {
    clearTimeout(this.#timer);
    const turn = ++this.#turns;
    const isFresh = this.#running === undefined;
    const draft = this.#folder.draft(this.#scene);
    let trouble;
    for (const version of /** @type {const} */ (["text", "lastGood", "original"]).slice(0, isFresh ? 3 : 1)) {
      const [text, files] = [draft[version], this.#folder.contents(version)];
      try {
        do {
          await this.#studio.prepare(text, files);
          if (turn !== this.#turns) return;
          if (isFresh) this.#stage.clear();
        } while (!this.#stage.show(text));
        this.#running = text;
      } catch (error) {
        trouble ??= { error, notes: isFresh ? [] : (this.#trouble?.notes ?? ["The last good scene runs on."]) };
        continue;
      }
      trouble?.notes.push(version === "original" ? "The stock scene runs instead." : "The last good scene runs on.");
      for (const file of trouble ? [] : [this.#scene, ...this.#folder.namedBy(this.#scene)]) {
        const content = file === this.#scene ? text : files.get(file);
        if (typeof content === "string") this.#folder.draft(file).lastGood = content;
      }
      if (isFresh) {
        this.#stage.headStart = (this.#stage.simulation?.paths().length ?? 0) > 0 ? seconds : 0;
        this.#pause(false);
      }
      break;
    }
    this.#trouble = trouble;
    this.#showScene();
  }

  /** A crowd that has failed in a step cannot go on. @param {unknown} error */
  #fail(error) {
    this.#running = undefined;
    this.#trouble = { error, notes: ["The crowd has stopped. An edit starts it again."] };
    this.#pause(true);
    this.#showScene();
  }

  /** @param {number} pauseMs Before the crowd follows. */
  #edited(pauseMs) {
    this.#notices = [];
    this.#showFile(this.#file);
    clearTimeout(this.#timer);
    if (pauseMs > 0) this.#timer = window.setTimeout(() => this.#apply(), pauseMs);
    else this.#apply();
  }

  /** @param {boolean} continues */
  #typed(continues) {
    this.#dragging = false;
    this.#folder.draft(this.#file).write(this.#editor.text, continues);
    this.#edited(typingPauseMs);
  }

  /** @param {WrittenPoint} point @param {Point} to */
  #movePoint(point, to) {
    const draft = this.#folder.draft(this.#scene);
    const before = draft.text;
    if (before !== this.#running) return this.#edited(0); // the point's offsets are of another text
    const after = withPoint(before, point.offsets, to);
    try {
      if (!this.#stage.show(after)) return this.#edited(0);
      this.#running = after;
    } catch (error) {
      if (error instanceof SceneError) return; // the point cannot go there
      return this.#fail(error);
    }
    draft.write(after, this.#dragging);
    draft.lastGood = after;
    this.#dragging = true;
    this.#showFile(this.#scene);
    this.#showScene();
    this.#editor.light(indexAt(before, Math.min(...point.offsets)));
  }

  #endDrag() {
    this.#dragging = false;
    this.#editor.light();
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    const index = this.#folder.isText(this.#file) ? this.#folder.draft(this.#file).travel(way) : undefined;
    if (index === undefined) return;
    this.#edited(0);
    this.#editor.light(index);
  }

  #revert() {
    this.#endDrag();
    this.#folder.revert(this.#file);
    this.#edited(0);
  }

  /** Opens the scene among them, if there is one. @param {File[]} files */
  async #add(files) {
    /** @type {[string, Uint8Array][]} */
    const entries = [];
    const mishaps = [];
    for (const file of files) {
      try {
        const bytes = await bytesOf(file);
        if (/\.(throng|zip)$/i.test(file.name)) entries.push(...this.#studio.unpack(bytes));
        else entries.push([file.name, bytes]);
      } catch (error) {
        mishaps.push(`Cannot add ${file.name}: ${causeOf(error)}.`);
      }
    }
    // The scene comes first, since it tells where the others belong.
    const isJson = (/** @type {string} */ name) => name.endsWith(".json");
    const add = (/** @type {[string, Uint8Array]} */ [name, bytes], /** @type {string} */ scene) => {
      const file = this.#folder.placeFor(name, scene);
      this.#folder.add(file, bytes);
      return file;
    };
    const texts = entries.filter(([name]) => isJson(name)).map((entry) => add(entry, this.#scene));
    const scene = texts.find((file) => this.#folder.scenes().includes(file));
    const others = entries.filter(([name]) => !isJson(name)).map((entry) => add(entry, scene ?? this.#scene));
    if (scene && scene !== this.#scene) {
      history.pushState(null, "", `#${encodeURIComponent(scene)}`);
      this.#open();
    } else {
      this.#file = scene ?? [...others, ...texts].find((file) => this.#folder.isText(file)) ?? this.#file;
      this.#edited(0);
    }
    const unnamed = this.#folder.unnamed().filter((file) => others.includes(file));
    this.#notices = [...mishaps, ...unnamed.map((file) => `To use "${file}", name it in the scene.`)];
  }

  /** The scene alone, or a pack if it has files. Broken texts too, so that no work is lost. */
  #download() {
    const [folder, scene] = [this.#folder, this.#scene];
    try {
      const used = this.#running === undefined ? [] : this.#studio.usedFiles();
      const files = [...folder.namedBy(scene), ...used].filter((file) => folder.content(file).length > 0);
      if (files.length === 0) return download(scene, folder.draft(scene).text);
      const contents = new Map([scene, ...files].map((file) => [file, folder.content(file)]));
      download(`${stemOf(scene)}.throng`, this.#studio.pack(contents, scene));
    } catch (error) {
      this.#notices = [`Cannot download ${scene}: ${causeOf(error)}.`];
      this.#showProblems();
    }
  }

  /** @param {boolean} paused */
  #pause(paused) {
    this.#stage.paused = paused;
    element("pause").textContent = paused ? "Play" : "Pause";
  }

  /** All that goes with the crowd. */
  #showScene() {
    const scene = this.#stage.simulation?.scene;
    const points = scene && !this.#trouble ? this.#studio.points() : [];
    const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
    this.#handles.show(points, scene?.size ?? [1, 1]);
    element("name").textContent = scene?.name || this.#scene;
    element("about").textContent = scene?.about ?? "";
    const hint = `${verb} to blast.${points.length > 0 ? " Drag a point to bend the road." : ""}`;
    element("hint").textContent = scene ? hint : "";
    this.#showProblems();
  }

  #showProblems() {
    const { error, notes = [] } = this.#trouble ?? {};
    const simulation = this.#trouble ? undefined : this.#stage.simulation;
    const stopped = simulation?.scriptErrors() ?? [];
    this.#editor.showProblems(
      error instanceof SceneError ? error.diagnostics : [...stopped, ...(simulation?.scene.warnings ?? [])],
      [
        ...(error && !(error instanceof SceneError) ? [causeOf(error)] : []),
        ...notes,
        ...(stopped.length > 0 ? ["The crowd goes on without that script, until it is edited."] : []),
        ...this.#notices,
        ...(this.#folder.atRisk ? ["This browser does not store your edits. Download them before you leave."] : []),
      ],
      this.#scene,
    );
  }

  /** All that goes with the text. @param {string} file */
  #showFile(file) {
    const folder = this.#folder;
    const [draft, isText] = [folder.draft(file), folder.isText(file)];
    const { back, forward } = draft.reach;
    this.#file = file;
    this.#editor.show(file, isText ? draft.text : "", isText);
    element("undo").toggleAttribute("disabled", !isText || back === 0);
    element("redo").toggleAttribute("disabled", !isText || forward === 0);
    element("revert").toggleAttribute("disabled", !folder.isChanged(file));
    element("revert").textContent = folder.isStock(file) ? "Revert" : "Remove";
    const isEdited = (/** @type {string} */ name) => folder.isStock(name) && folder.isChanged(name);
    const files = new Set([this.#scene, ...folder.namedBy(this.#scene), ...folder.unnamed(), file]);
    showChoices("files", [...files], file, (name) => ({ label: name, edited: isEdited(name) }));
    showChoices("scenes", folder.scenes(), this.#scene, (name) => ({ label: stemOf(name), edited: isEdited(name) }));
  }
}
