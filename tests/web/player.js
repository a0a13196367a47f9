// Plays the game's page as a person would: by finger or by mouse, on buttons that are found by name.
import { setTimeout as sleep } from "node:timers/promises";

export class Player {
  /** What the page threw, or logged as an error. @type {string[]} */
  faults = [];

  /**
   * @param {import("playwright-core").Page} page
   * @param {boolean} byTouch
   */
  constructor(page, byTouch) {
    this.page = page;
    this.byTouch = byTouch;
    page.setDefaultTimeout(180_000);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
  }

  /** @param {string} [url] Without one it reloads. */
  async open(url) {
    await (url ? this.page.goto(url) : this.page.reload());
    await this.page.waitForFunction(() => "throng" in globalThis);
    await this.frames();
  }

  async frames(count = 3) {
    await this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /**
   * Places come in CSS pixels, since the canvas may change its own.
   * @param {string} name
   * @param {object} question
   */
  ask(name, question = {}) {
    return this.page.evaluate(
      (words) => {
        const answer = /** @type {any} */ (globalThis).throng.ask(...words);
        const share = innerWidth / (document.querySelector("canvas")?.width ?? 1);
        const shrunk = (/** @type {number[] | undefined} */ pixel) => pixel?.map((length) => length * share);
        return { ...answer, button: shrunk(answer.button), origin: shrunk(answer.origin), scale: answer.scale * share };
      },
      [name, question],
    );
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  write(path, text) {
    return this.page.evaluate((file) => /** @type {any} */ (globalThis).throng.files.writeFile(...file), [path, text]);
  }

  /**
   * @param {(seen: any) => unknown} holds
   * @param {string} [button]
   */
  async until(holds, button = "") {
    for (const end = Date.now() + 180_000; Date.now() < end; await sleep(50)) {
      const seen = await this.ask("look", { button });
      if (holds(seen)) return seen;
    }
    throw new Error(`the game never came to ${holds} ${button}`);
  }

  /**
   * @param {string} button
   * @returns {Promise<number[]>}
   */
  async find(button) {
    return (await this.until((seen) => seen.button, button)).button;
  }

  /** @param {number[]} pixel */
  async click([x, y]) {
    await (this.byTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.frames();
  }

  /** @param {...string} buttons */
  async press(...buttons) {
    for (const button of buttons) await this.click(await this.find(button));
  }

  /** @param {Record<string, string | Buffer>} files */
  async drop(files) {
    const sent = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
    await this.page.evaluate((all) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of all) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, sent);
  }

  /** What the page itself has to say, once it does. */
  async notice() {
    return (await this.page.locator("#notice p:visible").textContent()) ?? "";
  }

  /** @param {number[]} place In the world. */
  async pixelOf(place) {
    const { origin, scale } = await this.ask("look");
    return place.map((length, axis) => origin[axis] + length * scale);
  }
}
