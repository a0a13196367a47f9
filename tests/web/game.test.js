import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { native, newPlayer, scratch, startFighting, url } from "./game_visit.js";
import { root, textOf } from "./places.js";
import { phone, small } from "./visit.js";

const desktop = { viewport: { width: 1000, height: 560 } };

/** Each frame then seems to have taken a tenth of a second. */
function hurry() {
  const real = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) => real((now) => draw(6 * now));
}

/** No time then seems to pass between frames. */
function freeze() {
  const real = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) => real(() => draw(0));
}

/** Looks in each frame, since a hurried wave may begin and end between two looks from outside the page. */
function noteCrowd() {
  const seen = /** @type {any} */ (globalThis).throng.ask("look");
  if (seen.alive > 100) Object.assign(globalThis, { crowded: seen });
  else requestAnimationFrame(noteCrowd);
}

/**
 * Returns what is seen before the fingers lift: after that the map glides, for as long as the frames happen to take.
 * @param {import("./player.js").Player} player
 * @param {...number[]} poses How far across each finger is, half way down a phone.
 */
async function stroke(player, ...poses) {
  const tools = await player.page.context().newCDPSession(player.page);
  const touch = async (/** @type {"touchStart" | "touchMove" | "touchEnd"} */ type, /** @type {number[]} */ pose) => {
    await tools.send("Input.dispatchTouchEvent", { type, touchPoints: pose.map((x, id) => ({ x, y: 420, id })) });
    await player.frames();
  };
  for (const [index, pose] of poses.entries()) await touch(index === 0 ? "touchStart" : "touchMove", pose);
  const seen = await player.ask("look");
  await touch("touchEnd", []);
  return seen;
}

for (const [name, device] of Object.entries({ mouse: desktop, touch: phone })) {
  test(`the first level is won by ${name}, from the menu, with the hash of the native program`, async (t) => {
    const player = await newPlayer(t, device);
    await player.page.addInitScript(hurry);
    await player.open(url);
    await player.press("Play", "bend", "Whole map", "Faster", "Faster");
    /** @type {{wave: number, build?: string, at: number[], upgrade?: number[]}[]} */
    const plan = JSON.parse(textOf("tests/plans/bend.json")).orders;
    let seen = await player.ask("look");
    for (let wave = 1; seen.outcome === "running"; wave++) {
      await player.frames(); // a card is first drawn in the frame after the one in which a wave ends
      if ((await player.ask("look", { button: "Got it" })).button) await player.press("Got it");
      for (const order of plan.filter((each) => each.wave === wave)) {
        if (order.build) await player.press(order.build[0].toUpperCase() + order.build.slice(1));
        await player.click(await player.pixelOf(order.upgrade ?? order.at));
        if (order.upgrade) await player.press("Upgrade", "Close");
        else if (player.byTouch) await player.press("Confirm");
        else await player.page.mouse.click(500, 300, { button: "right" }); // empties the hand
      }
      if (wave === 2) await player.page.evaluate(noteCrowd);
      await player.press("Start wave");
      if (wave === 2) {
        /** @type {any} */
        const { record, steps, hash } = await (await player.page.waitForFunction("globalThis.crowded")).jsonValue();
        writeFileSync(join(scratch, "record.json"), JSON.stringify(record));
        const words = ["--commands", "record.json", "--seconds", String(steps / 60), "--json"];
        assert.equal(JSON.parse(native("sim", join(root, "data/levels/bend.json"), ...words)).hash, hash);
      }
      seen = await player.until((now) => now.wave === wave && !now.fighting);
    }
    assert.equal(seen.outcome, "won");
    await player.press("Next level");
    await player.until((now) => now.wave === 0);
    assert.deepEqual(player.faults, []);
  });
}

test("each level and a generated map give the native hash for the bot's orders", async (t) => {
  const player = await newPlayer(t, small);
  await player.open(url);
  native("new", "generated", "--challenge", "17C-R0T-R1D");
  await player.write("/generated.json", readFileSync(join(scratch, "generated.json"), "utf8"));
  const levels = readdirSync(join(root, "data/levels")).map((name) => [root, `/data/levels/${name}`]);
  for (const [index, [folder, level]] of [...levels, [scratch, "/generated.json"]].entries()) {
    const words = ["--bot", "adept", "--seconds", process.env.THRONG_SECONDS ?? "30", "--record", `${index}.json`];
    const { steps, hash } = JSON.parse(native("sim", join(folder, level), ...words, "--json"));
    await player.write("/orders.json", readFileSync(join(scratch, `${index}.json`), "utf8"));
    const seen = await player.ask("watch", { level, orders: "/orders.json", steps });
    assert.deepEqual([level, seen.steps, seen.hash], [level, steps, hash]);
  }
});

test("two fingers zoom the map, and one drags it", async (t) => {
  const player = await newPlayer(t, phone);
  await player.open(url);
  await player.press("Play", "bend");
  const before = await player.ask("look");
  const pinched = await stroke(player, [160, 230], [140, 250], [125, 265]);
  assert.ok(Math.abs(pinched.scale / before.scale - 2) < 0.2, `${before.scale} became ${pinched.scale}`);
  const dragged = await stroke(player, [250], [200], [150]);
  const moved = dragged.origin[0] - pinched.origin[0];
  assert.ok(Math.abs(moved + 100) < 2, `the map moved by ${moved}`);
});

test("a finger drags a row of walls on open ground, and sees the way before it pays", async (t) => {
  const player = await newPlayer(t, phone);
  await player.open(`${url}#1JD-NH7-81P`);
  await player.press("Start", "Wall");
  await stroke(player, [120], [190], [260]);
  assert.equal((await player.ask("look")).record.orders.length, 0);
  await player.press("Confirm");
  assert.ok((await player.ask("look")).record.orders.length > 2);
});

test("WebGL draws what the bitmap does, and a lost context loses nothing", async (t) => {
  const player = await newPlayer(t, desktop);
  const colours = () =>
    player.page.evaluate(async () => {
      await new Promise(requestAnimationFrame); // the frame is still in the canvas then
      const brush = new OffscreenCanvas(20, 12).getContext("2d");
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
      const shrunk = await createImageBitmap(canvas, { resizeWidth: 20, resizeHeight: 12, resizeQuality: "high" });
      brush?.drawImage(shrunk, 0, 0);
      return [...(brush?.getImageData(0, 0, 20, 12).data ?? [])];
    });
  const pictures = [];
  const frozen = await player.page.addInitScript(freeze); // so that both are of the same moment
  for (const renderer of ["bitmap", "gl"]) {
    await player.open(`${url}?renderer=${renderer}`);
    await player.ask("watch", { level: "/data/menu/parade.json", orders: "/data/menu/orders.json", steps: 300 });
    await player.frames(2);
    pictures.push(await colours());
  }
  const apart = (/** @type {number[]} */ picture, /** @type {number[]} */ other) =>
    picture.reduce((sum, value, index) => sum + Math.abs(value - other[index]), 0) / picture.length;
  assert.ok(apart(pictures[0], pictures[1]) < 4, `they differ by ${apart(pictures[0], pictures[1])}`);
  assert.ok(apart(pictures[0], pictures[0].map(() => 0)) > 100);

  await frozen.dispose();
  await player.open();
  await startFighting(player);
  await player.page.evaluate(() =>
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext(),
  );
  assert.match(await player.notice(), /graphics card.*nothing is lost/);
  const paused = await player.ask("look");
  await player.frames(5);
  assert.equal((await player.ask("look")).hash, paused.hash);
  assert.ok(new Set(await colours()).size > 50);
});

test("a battle is heard, with its music", async (t) => {
  const player = await newPlayer(t, desktop);
  await player.page.addInitScript(() => {
    const loud = new Set();
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      const samples = this.buffer?.getChannelData(0);
      if (samples?.some((sample) => sample > 0.01)) loud.add(when ? "music" : samples.length);
      start.call(this, when);
    };
    Object.assign(globalThis, { loud });
  });
  await player.open(url);
  await startFighting(player);
  await player.page.waitForFunction("loud.has('music') && loud.size > 3");
});

test("a challenge's link opens it", async (t) => {
  const player = await newPlayer(t, desktop);
  await player.open(`${url}#17C-R0T-R1D`);
  await player.press("Start", "Start wave");
  const { steps, hash } = await player.until((seen) => seen.steps > 0);
  const played = native("sim", "--challenge", "17C-R0T-R1D", "--seconds", String(steps / 60), "--json");
  assert.equal(JSON.parse(played).hash, hash);
});
