/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { goldens, root, textOf } from "./places.js";
import { desktop, phone, small, startBrowser, startServer } from "./visit.js";

const browser = await startBrowser();
const server = await startServer();
const home = `${server.url}playground/`;
after(async () => {
  server.stop();
  await browser.close();
});

/** A patch of pure red, which a blast at its middle kills; and a road whose points are written in each form. */
const yard = `{
  "name": "Yard 🐜", // [200, 60]
  "size": [400, 300], "background": "#000040",
  "paths": {"road": {"points": [[40,60], {"at": [ 200 , 6e1 ], "width": 30}, {"y": 60, "x": 360}], "width": 20}},
  "emitters": [{
    "counter": {"type": "blast", "count": 60},
    "initializers": [
      {"type": "position", "zone": {"type": "disc", "center": [200, 220], "radius": 20}},
      {"type": "colour", "value": "#ff0000"}, {"type": "scale", "value": 2}
    ],
    "actions": ["move", {"type": "death_speed", "above": 10}]
  }]
}`;

/**
 * Fails if the page logs an error, or asks for anything from elsewhere.
 * @param {BrowserContextOptions} device @param {(page: Page) => Promise<void>} use
 */
async function visit(device, use) {
  const context = await browser.newContext({ ...device, serviceWorkers: "block" });
  context.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (line) => (line.type() === "error" || /INVALID/.test(line.text())) && faults.push(line.text()));
  context.on("request", (request) => request.url().includes(server.url) || faults.push(request.url()));
  // With no GPU, frames are most of what a test costs.
  await context.addInitScript("requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 200)");
  try {
    const page = await context.newPage();
    await page.goto(`${home}#squad.json`);
    await shows(page, "#name", /Squad/);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** @param {Page} page @param {string} selector @param {RegExp} hasText */
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor({ state: "attached" });

/** @param {Page} page */
async function enterYard(page) {
  await page.fill("#text", yard);
  await shows(page, "#name", /^Yard 🐜$/);
  await shows(page, "#alive", /^60$/);
}

/** Just after some words of the text. @param {Page} page @param {string} words */
function putCaret(page, words) {
  return page.locator("#text").evaluate((/** @type {HTMLTextAreaElement} */ field, sought) => {
    field.focus();
    field.selectionStart = field.selectionEnd = field.value.indexOf(sought) + sought.length;
  }, words);
}

/** @param {Page} page @param {Record<string, string | Buffer>} files */
function addFiles(page, files) {
  const picked = Object.entries(files).map(([name, body]) => ({ name, mimeType: "", buffer: Buffer.from(body) }));
  return page.setInputFiles("#picker", picked);
}

/** @param {Page} page */
async function downloaded(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

/** @param {Locator} locator */
async function boxOf(locator) {
  const box = await locator.boundingBox();
  assert.ok(box);
  return { ...box, middle: { x: box.x + box.width / 2, y: box.y + box.height / 2 } };
}

/** The red, green and blue that the user sees at a place in the yard. @param {Page} page @param {number[]} at */
async function colourAt(page, [x, y]) {
  return page.locator("#crowd").evaluate(async (/** @type {HTMLCanvasElement} */ canvas, [across, down]) => {
    await new Promise(requestAnimationFrame); // the caption changes a frame before the picture
    const pixel = canvas.getContext("2d")?.getImageData(across * canvas.width, down * canvas.height, 1, 1);
    return [...(pixel?.data.slice(0, 3) ?? [])];
  }, [x / 400, y / 300]);
}

test("the browser has the golden hashes, and every scene on offer comes to life", () =>
  visit(small, async (page) => {
    const hashes = await page.evaluate(async ({ scenes, url }) => {
      const { loadScene } = await import(url);
      return Promise.all(
        scenes.map(async ({ text, steps }) => {
          const simulation = await loadScene(text);
          while (simulation.steps < steps) simulation.step();
          return simulation.hash();
        }),
      );
    }, { scenes: goldens, url: `${home}package/throng.js` });
    assert.deepEqual(hashes, goldens.map(({ hash }) => hash));

    const buttons = await page.locator("#scenes button").all();
    assert.ok(buttons.length >= 13);
    for (const button of buttons) {
      const file = await button.getAttribute("value");
      const folder = existsSync(`${root}data/scenes/${file}`) ? "data/scenes" : "docs/examples/scripts";
      const text = textOf(`${folder}/${file}`);
      await button.dispatchEvent("click");
      await shows(page, "#name", new RegExp(`^${JSON.parse(text).name}$`));
      await shows(page, "#alive", /^[1-9]/);
      assert.deepEqual([await page.inputValue("#text"), await page.textContent("#problems")], [text, ""]);
    }
  }));

test("the crowd is drawn where it is; an error is marked at its line while it runs on; a click blasts it", () =>
  visit(desktop, async (page) => {
    await enterYard(page);
    const [red, green, blue] = await colourAt(page, [200, 220]);
    assert.ok(red > 50 && green < 10 && blue < 10, `${[red, green, blue]}`);
    assert.deepEqual(await colourAt(page, [100, 220]), [0, 0, 0x40]);

    await page.fill("#text", yard.replace('"count"', '"cuont"'));
    await shows(page, "#problems", /Line 6:34.*"cuont".*runs on/);
    assert.match((await page.textContent("#lines .error")) ?? "", /"cuont"/);
    await page.click("#problems button:has-text('cuont')");
    assert.equal(await page.evaluate("document.activeElement.selectionStart"), yard.indexOf('"count"'));

    const { x, y, width, height } = await boxOf(page.locator("#crowd"));
    await page.mouse.click(x + width / 2, y + (height * 220) / 300);
    await shows(page, "#alive", /^0$/);
    await page.click("#restart");
    await shows(page, "#alive", /^60$/);
  }));

test("dragging a point rewrites its two numbers alone, and moves the road", () =>
  visit(desktop, async (page) => {
    await enterYard(page);
    const unit = (await boxOf(page.locator("#crowd"))).width / 400;
    const { middle } = await boxOf(page.getByTitle("Point 2 of road"));
    await page.mouse.move(middle.x, middle.y);
    await page.mouse.down();
    await page.mouse.move(middle.x - 110 * unit, middle.y + 70 * unit, { steps: 3 });
    await page.mouse.up();
    const dragged = yard.replace("[ 200 , 6e1 ]", "[ 90 , 130 ]");
    assert.equal(await page.inputValue("#text"), dragged);
    assert.deepEqual(await colourAt(page, [200, 60]), [0, 0, 0x40]);
    assert.notDeepEqual(await colourAt(page, [90, 140]), [0, 0, 0x40]);

    await page.getByTitle("Point 3 of road").press("ArrowDown");
    assert.equal(await page.inputValue("#text"), dragged.replace('"y": 60', '"y": 63'));
    for (const before of [dragged, yard]) {
      await page.keyboard.press("Control+z");
      assert.equal(await page.inputValue("#text"), before);
    }
  }));

test("a scene with pictures is downloaded as one pack, which opens again", () =>
  visit(small, async (page) => {
    await page.click("#scenes button[value='flock.json']");
    await shows(page, "#name", /Flock/);
    const { name, path } = await downloaded(page);
    assert.equal(name, "flock.throng");
    const folder = `${path}-files`;
    mkdirSync(folder);
    execFileSync("cmake", ["-E", "tar", "xf", path], { cwd: folder });
    const files = readdirSync(folder).map((file) => [file, readFileSync(`${folder}/${file}`, "utf8")]);
    assert.deepEqual(Object.fromEntries(files), {
      "flock.json": textOf("data/scenes/flock.json"),
      "flock.svg": textOf("data/scenes/flock.svg"),
      "throng-pack.json": '{"version":1,"level":"flock.json"}',
    });
    await enterYard(page);
    await addFiles(page, { [name]: readFileSync(path), "cut.throng": readFileSync(path).subarray(0, 99) });
    await shows(page, "#name", /Flock/);
    await shows(page, "#problems", /Cannot add cut.throng: .*damaged/);
  }));

test("a script is written beside the scene, its faults are marked in it, and the last good one runs on", () =>
  visit(small, async (page) => {
    await page.fill("#text", yard.replace('"move"', '{"type": "script", "file": "cull.lua"}'));
    await shows(page, "#problems", /there is no file "cull.lua"/);
    await page.click("#files button[value='cull.lua']");
    const cull = "function finish(p)\n  if p.id >= 25 then p:kill() end\nend";
    await page.fill("#text", cull);
    await shows(page, "#alive", /^25$/);
    await page.fill("#text", cull.replace("p.id", "p.idd"));
    await page.reload();
    await shows(page, "#alive", /^25$/);
    await page.click("#problems button:has-text('cull.lua 2:')");
    assert.match((await page.textContent("#lines .error")) ?? "", /p\.idd/);
    await page.fill("#text", "function finish(p)\n\n  p.scale = 1 / (p.id - p.id)\nend");
    await shows(page, "#problems", /cull.lua 3:.*goes on without that script/);
  }));

test("on a phone and a tablet everything fits, with room for fingers and for the text", () =>
  visit(phone, async (page) => {
    await page.click("#scenes button[value='plague.json']");
    await shows(page, "#name", /Plague/);
    for (const [width, height, rows] of [[390, 844, 15], [390, 400, 8], [844, 390, 12], [768, 1024, 15]]) {
      await page.setViewportSize({ width, height });
      for (const id of ["crowd", "files", "scenes", "game", "pause", "restart", "undo", "revert", "add", "download"]) {
        const box = await boxOf(page.locator(`#${id}`));
        const fits = box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
        assert.ok(fits && Math.min(box.width, box.height) >= 44, `${id} at ${width}: ${JSON.stringify(box)}`);
      }
      assert.ok((await boxOf(page.locator("#editor"))).height >= 19 * rows, `the text at ${width} by ${height}`);
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
    }
    assert.ok(await page.evaluate("hint.clientWidth > 200 && hint.scrollWidth <= hint.clientWidth"));
    assert.equal(await page.evaluate("game.href"), server.url);
  }));

test("a finger drags a point, and a tap blasts, also beside a handle", () =>
  visit(phone, async (page) => {
    await enterYard(page);
    const stage = await boxOf(page.locator("#crowd"));
    const unit = stage.width / 400;
    const { middle } = await boxOf(page.getByTitle("Point 1 of road"));
    const screen = await page.context().newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [middle] });
    for (const down of [25, 50]) {
      const finger = { x: middle.x, y: middle.y + down * unit };
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [finger] });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await shows(page, "#lines", /\[\[40,110\]/);
    await page.tap("#undo");
    await shows(page, "#lines", /\[\[40,60\]/); // a tap's click comes after the touch has been answered
    assert.equal(await page.inputValue("#text"), yard);
    await page.tap("#redo");
    await shows(page, "#lines", /\[\[40,110\]/);
    await page.fill("#text", yard.replace("[40,60]", "[200,205]"));
    await page.waitForSelector("#handles button[style*='--y: 68.3']");
    assert.equal(await page.textContent("#alive"), "60");
    await page.touchscreen.tap(stage.middle.x, stage.y + 220 * unit);
    await shows(page, "#alive", /^0$/);
  }));

test("edits outlast another scene, a reload and a revert, even broken ones, and so does the last good scene", () =>
  visit(small, async (page) => {
    await enterYard(page);
    const broken = `${yard} oops`;
    await page.fill("#text", broken);
    await page.click("#scenes button[value='fountain.json']");
    await shows(page, "#name", /Fountain/);
    await page.click("#scenes button[value='squad.json']");
    await shows(page, "#name", /Yard/);
    await page.reload();
    await shows(page, "#problems", /Line 13:.*runs on/);
    assert.equal(await page.textContent("#name"), "Yard 🐜");
    assert.equal(await page.inputValue("#text"), broken);
    await page.click("#revert");
    assert.equal(await page.inputValue("#text"), textOf("data/scenes/squad.json"));
    await page.reload();
    await page.click("#undo");
    assert.equal(readFileSync((await downloaded(page)).path, "utf8"), broken);
  }));

test("typing, drags and reverts are one history, which outlasts a reload", () =>
  visit(small, async (page) => {
    const texts = [await page.inputValue("#text")];
    const remember = async () => texts.push(await page.inputValue("#text"));
    const nudge = async () => {
      await page.getByTitle("Point 1 of road").press("ArrowDown");
      await page.keyboard.press("ArrowRight");
      await remember();
    };
    await enterYard(page);
    await remember();
    await nudge();
    await putCaret(page, '"count": 60');
    for (const key of ["Backspace", "Backspace", "4", "5"]) await page.keyboard.press(key);
    await remember();
    await shows(page, "#alive", /^45$/);
    await nudge();
    await page.click("#revert");
    await remember();
    await putCaret(page, '"Squad');
    await page.keyboard.type(" two");
    await remember();
    for (const key of ["Backspace", "Backspace"]) await page.keyboard.press(key);
    await remember();
    await page.click("#revert");
    await remember();
    assert.equal(texts[4], yard.replace("[40,60]", "[46,66]").replace('"count": 60', '"count": 45'));

    await page.reload();
    await shows(page, "#name", /^Squad$/);
    for (const [index, text] of texts.slice(0, -1).reverse().entries()) {
      await (index % 2 ? page.click("#undo") : page.press("#text", "Control+z"));
      assert.equal(await page.inputValue("#text"), text);
    }
    assert.ok(await page.isDisabled("#undo"));
    for (const [index, text] of texts.slice(1, 5).entries()) {
      await (index > 1 ? page.click("#redo") : page.keyboard.press(["Control+y", "Control+Shift+Z"][index]));
      assert.equal(await page.inputValue("#text"), text);
    }
    await shows(page, "#name", /Yard/);
    await nudge();
    assert.ok(await page.isDisabled("#redo"));
  }));

test("undo is on the key that has a Z, in any layout", () =>
  visit(small, async (page) => {
    await enterYard(page);
    const [russian, german] = [{ key: "я", code: "KeyZ" }, { key: "y", code: "KeyZ" }];
    const [dvorak, polish] = [{ key: ";", code: "KeyZ" }, { key: "z", code: "KeyZ", altKey: true }];
    const showsYard = [];
    for (const key of [dvorak, polish, russian, german, { key: "Z", code: "KeyW" }, { key: "н", code: "KeyY" }]) {
      await page.dispatchEvent("#text", "keydown", { ctrlKey: true, ...key });
      showsYard.push((await page.inputValue("#text")) === yard);
    }
    assert.deepEqual(showsYard, [true, true, false, true, false, true]);
  }));

test("two tabs share one history, and one that missed an edit does not lose it", () =>
  visit(small, async (page) => {
    await enterYard(page);
    const deaf = await page.context().newPage();
    await deaf.addInitScript("addEventListener('storage', (event) => event.stopImmediatePropagation())");
    await deaf.goto(page.url());
    await shows(deaf, "#name", /Yard/);
    const [first, second] = [yard.replace("Yard", "First"), yard.replace("Yard", "Second")];
    await page.fill("#text", first);
    await deaf.waitForFunction(() => localStorage["throng:history:squad.json"].includes("First"));
    await deaf.fill("#text", second);
    await shows(page, "#name", /Second/);
    await page.waitForFunction(() => localStorage["throng:history:squad.json"].includes("Second"));
    for (const text of [first, yard]) {
      await page.click("#undo");
      assert.equal(await page.inputValue("#text"), text);
    }
  }));

test("the draft and the reverted text that version 0.1 stored are both in the history", () =>
  visit(small, async (page) => {
    await page.evaluate((text) => {
      localStorage.setItem("throng:draft:squad.json", text);
      localStorage.setItem("throng:reverted:squad.json", "{}");
    }, yard);
    await page.reload();
    await shows(page, "#name", /Yard/);
    for (const text of ["{}", textOf("data/scenes/squad.json")]) {
      await page.click("#undo");
      assert.equal(await page.inputValue("#text"), text);
    }
  }));

test("a user's own scene, pictures and drawings are shown and kept, and a file that is no picture is refused", () =>
  visit(small, async (page) => {
    const jpeg = await page.evaluate(() => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 60, height: 60 });
      Object.assign(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), { fillStyle: "#fff" })
        .fillRect(0, 0, 60, 60);
      return canvas.toDataURL("image/jpeg").split(",")[1];
    });
    const files = {
      "Photo.JPG": Buffer.from(jpeg, "base64"),
      "clone.svg": `<svg width="96" height="96"><style>.a {fill: crimson}</style>
        <defs><rect id="r" class="a" width="96" height="96"/></defs><use href="#r" style="clip-path: url(#c)"/>
        <clipPath id="c"><rect width="48" height="96"/></clipPath></svg>`,
      "notes.png": "not a picture",
      "road.tmx": '<map><objectgroup><object x="0" y="40"><polyline points="0,0 400,0"/></object></objectgroup></map>',
    };
    const scenery = [{ sprite: "clone.svg", at: [100, 150] }, { sprite: "./art/Photo.JPG", at: [300, 150] }];
    const paths = { road: { from: "road.tmx", width: 30 } };
    const text = JSON.stringify({ name: "Art", size: [400, 300], background: "#000040", scenery, paths });
    await addFiles(page, { ...files, "art.json": text });
    await shows(page, "#name", /Art/);
    await page.reload();
    await shows(page, "#name", /Art/);
    assert.notDeepEqual(await colourAt(page, [200, 40]), [0, 0, 0x40]);
    const seen = [];
    for (const x of [60, 110, 322, 338]) seen.push(await colourAt(page, [x, 150]));
    assert.deepEqual(seen, [[220, 20, 60], [0, 0, 0x40], [255, 255, 255], [0, 0, 0x40]]);
    await page.fill("#text", text.replace("Art", "Notes").replace("clone.svg", "./notes.png"));
    await shows(page, "#problems", /Line 1:78the picture .*notes.png is not a PNG, a JPEG or an SVG/);
    assert.equal(await page.textContent("#name"), "Art");
    await page.click("#undo");
    await page.click("#files button[value='clone.svg']");
    await page.fill("#text", files["clone.svg"].replace("crimson", "lime"));
    await page.waitForFunction(() => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("crowd"));
      return canvas.getContext("2d")?.getImageData(canvas.width * 0.15, canvas.height / 2, 1, 1).data[1] === 255;
    });
    await page.click("#files button[value='art/Photo.JPG']");
    await page.click("#revert:text('Remove')");
    await shows(page, "#problems", /there is no file ".\/art\/Photo.JPG"/);
  }));

test("where the browser stores nothing, the page says so and holds the edits itself", () =>
  visit(small, async (page) => {
    await page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; 0");
    await enterYard(page);
    await shows(page, "#problems", /does not store your edits/);
    await page.click("#scenes button[value='fountain.json']");
    await shows(page, "#name", /Fountain/);
    await page.goBack();
    await shows(page, "#name", /Yard/);
  }));

test("the page says that it is full only while it is, and an edit restarts a crowd that has failed", () =>
  visit(small, async (page) => {
    const emitters = [{ counter: { type: "blast", count: 250_001 }, actions: [{ type: "death_speed", below: 1 }] }];
    // It says so for two seconds, which may fall between two looks from outside the page.
    await page.locator("#alive-label").evaluate((label) => {
      const note = () => /full/.test(label.textContent ?? "") && Object.assign(globalThis, { saidFull: true });
      new MutationObserver(note).observe(label, { childList: true });
    });
    await page.fill("#text", JSON.stringify({ emitters }));
    await page.waitForFunction(() => "saidFull" in globalThis);
    await shows(page, "#alive-label", /^alive$/);
    await page.evaluate(async (url) => {
      const methods = (await import(url)).Simulation.prototype;
      const { step } = methods;
      methods.step = () => {
        methods.step = step;
        throw new Error("the simulation is out of memory");
      };
    }, `${home}package/detail/simulation.js`);
    await shows(page, "#problems", /^the simulation is out of memoryThe crowd has stopped/);
    await enterYard(page);
    assert.equal(await page.textContent("#problems"), "");
  }));

// Opening the page is most of what a test costs.
test("on one page", (group) => visit(small, async (page) => {
  await group.test("until there is a pointer, it is in the middle", async () => {
    await page.fill("#text", yard.replace("[{\n", '[{"follow_pointer": true,').replace("200, 220", "0, 0"));
    await shows(page, "#alive", /^60$/);
    const [red, , blue] = await colourAt(page, [200, 150]);
    assert.ok(red > 50 && blue < 10, `${[red, blue]}`);
  });

  await group.test("obstacles, rough ground and goals are shown, and a quickest path is no road", async () => {
    const disc = (/** @type {number} */ x) => ({ type: "disc", center: [x, 200], radius: 40 });
    const scene = {
      name: "Moor",
      size: [400, 300],
      background: "#000040",
      paths: { way: { points: [[40, 60], [360, 60]], width: 40, route: "quickest" } },
      emitters: [{ walkers: { from: disc(900), to: disc(300), count: 0 } }],
      actions: [{ type: "obstacle", zone: disc(100) }, { type: "rough_ground", zone: disc(200) }],
    };
    await page.fill("#text", JSON.stringify(scene));
    await shows(page, "#name", /^Moor$/);
    assert.deepEqual(await colourAt(page, [200, 60]), [0, 0, 0x40]);
    for (const channel of await colourAt(page, [100, 200])) assert.ok(Math.abs(channel - 0x88) < 12);
    for (const x of [200, 300]) assert.ok((await colourAt(page, [x, 200]))[0] > 30);
  });

  await group.test("a misspelt sprite is refused in the words of throng check, until it is mended", async () => {
    const dressed = (/** @type {string} */ name) => yard.replace('"scale", "value": 2', `"image", "sprite": "${name}"`);
    for (const name of ["grnut", "gruntt"]) {
      await page.fill("#text", dressed(name));
      await shows(page, "#problems", new RegExp(`"${name}"`));
      assert.deepEqual(await page.locator("#problems > *").allTextContents(), [
        `Line 9:75there is no sprite "${name}"; did you mean "grunt"?`,
        "The last good scene runs on.",
      ]);
      assert.match((await page.textContent("#lines .error")) ?? "", new RegExp(name));
    }
    await page.fill("#text", dressed("Grunt"));
    await shows(page, "#name", /Yard/);
    assert.deepEqual([await page.textContent("#problems"), await page.locator("#lines .error").count()], ["", 0]);
  });

  await group.test("names from a scene stay text", async () => {
    const name = "<img src=x onerror=alert(1)>";
    const scene = {
      name,
      about: name,
      paths: { [name]: { points: [[0, 0], [99, 99]] } },
      emitters: [{ name, walkers: { path: name, rate: 9 } }],
    };
    await page.fill("#text", JSON.stringify(scene));
    await page.getByTitle(`Point 1 of ${name}`).waitFor();
    for (const id of ["#name", "#about", "#lines"]) {
      assert.ok((await page.textContent(id))?.includes(name), id);
    }
    assert.equal(await page.locator("img").count(), 0);
    await page.fill("#text", JSON.stringify({ [name]: 1 }));
    await shows(page, "#problems .error", /<img src=x/);
    assert.equal(await page.locator("img").count(), 0);
  });

  await group.test("the handle of a point off the picture slides along the edge, or is pulled in", async () => {
    await page.fill("#text", yard.replace("[40,60]", "[-90,60]"));
    await shows(page, "#name", /Yard/);
    const handle = page.getByTitle("Point 1 of road");
    const { x, y } = (await boxOf(handle)).middle;
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 2, y + 30);
    assert.match(await page.inputValue("#text"), /\[\[-90,\d{2,3}\]/);
    await page.mouse.move(x + 40, y + 30);
    const { middle } = await boxOf(handle);
    assert.ok(Math.hypot(middle.x - x - 40, middle.y - y - 30) < 1.5, JSON.stringify([middle, x, y]));
  });

  await group.test("lines wrap, and the field that is typed in wraps where they do", async () => {
    await page.fill("#text", `${textOf("data/scenes/field.json")}\n${"x".repeat(300)}\n\t🐜 ${"a-b/c ".repeat(40)}`);
    const faults = await page.evaluate(() => {
      const [sheet, lines, text] = ["sheet", "lines", "text"].map((id) => document.getElementById(id) ?? document.body);
      text.style.height = "0";
      return Array.from({ length: 12 }, (_, index) => 240 + 23.3 * index).filter((width) => {
        sheet.style.width = `${width}px`;
        const padding = parseFloat(getComputedStyle(lines).paddingBottom);
        return lines.scrollWidth > width + 1 || lines.offsetHeight - padding !== text.scrollHeight;
      });
    });
    assert.deepEqual(faults, []);
  });
}));
