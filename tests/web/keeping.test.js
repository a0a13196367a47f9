// The game's page loses nothing, whatever happens to it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { native, newPlayer, scratch, server, startFighting, url } from "./game_visit.js";
import { root, textOf } from "./places.js";
import { Player } from "./player.js";

const desktop = { viewport: { width: 1000, height: 560 } };

/** @param {Player} player */
async function pause(player) {
  await player.press("Pause");
  return (await player.ask("look")).hash;
}

/** @param {Player} player */
async function resumedHash(player) {
  await player.press("Continue");
  return (await player.until((seen) => seen.hash)).hash;
}

/** @param {Player} player */
async function exportSave(player) {
  await player.press("Menu", "Settings");
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("Export")]);
  await download.saveAs(join(scratch, download.suggestedFilename()));
  return join(scratch, download.suggestedFilename());
}

test("a reload, a closed tab and a switch of apps in mid-wave lose no step", async (t) => {
  const player = await newPlayer(t, desktop);
  await player.open(url);
  await startFighting(player);
  const hash = await pause(player);
  await player.open();
  assert.equal(await resumedHash(player), hash);

  await player.press("Go on");
  const later = await pause(player);
  assert.notEqual(later, hash);
  const next = new Player(await player.page.context().newPage(), false);
  await Promise.all([player.page.waitForEvent("close"), player.page.close({ runBeforeUnload: true })]);
  await next.open(url);
  assert.equal(await resumedHash(next), later);

  await next.press("Go on");
  await next.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const hidden = (await next.ask("look")).hash;
  await next.frames();
  assert.equal((await next.ask("look")).hash, hidden);
  const other = new Player(await next.page.context().newPage(), false);
  await other.open(url);
  assert.equal(await resumedHash(other), hidden);
});

test("what a closing page could not finish storing is kept, and never comes back over a later save", async (t) => {
  const player = await newPlayer(t, desktop);
  await player.open(url);
  await startFighting(player);
  const hash = await pause(player);
  await player.page.evaluate("IDBTransaction.prototype.commit = IDBTransaction.prototype.abort");
  await player.open();
  assert.equal(await resumedHash(player), hash);

  await player.page.waitForFunction("localStorage.length === 0");
  await player.press("Go on");
  const later = await pause(player);
  await player.open();
  assert.equal(await resumedHash(player), later);
});

test("a battle that one tab deletes and another saves again is kept", async (t) => {
  const player = await newPlayer(t, desktop);
  await player.open(url);
  await startFighting(player);
  await player.ask("keep");
  await pause(player);
  await player.ask("keep");
  await player.page.evaluate(() => {
    const { files } = /** @type {any} */ (globalThis).throng;
    files.unlink(`/player/battles/${files.readdir("/player/battles").at(-1)}`);
  });
  // Or the other tab would still find that battle, and offer it.
  await player.page.evaluate(async () => {
    const opening = indexedDB.open("throng");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const end = Date.now() + 60_000;
    for (let isStored = true; isStored && Date.now() < end; await new Promise(requestAnimationFrame)) {
      const paths = opening.result.transaction("files").objectStore("files").getAllKeys();
      await new Promise((resolve) => (paths.onsuccess = resolve));
      isStored = paths.result.some((path) => String(path).startsWith("/player/battles/"));
    }
  });
  const other = new Player(await player.page.context().newPage(), false);
  await other.open(url);
  await startFighting(other);
  const hash = await pause(other);
  await other.ask("keep");
  await other.frames(90); // for both to store what they will
  await other.open();
  assert.equal(await resumedHash(other), hash);
});

test("with storage full it says so, and the save goes to the native game and back", async (t) => {
  const player = await newPlayer(t, desktop);
  const tools = await player.page.context().newCDPSession(player.page);
  await player.open(url);
  await tools.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize: 1 });
  await startFighting(player);
  const hash = await pause(player);
  await player.ask("keep");
  assert.match(await player.notice(), /storage is full.*export your save/);
  await player.page.click("#notice button");
  native("save", "--import", await exportSave(player));
  native("save", "-o", "back.throngsave");

  const other = await newPlayer(t, desktop);
  await other.open(url);
  await other.drop({ "back.throngsave": readFileSync(join(scratch, "back.throngsave")) });
  assert.equal(await resumedHash(other), hash);
});

test("with storage refused it says so, and plays", async (t) => {
  const player = await newPlayer(t, desktop);
  await player.page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await player.open(url);
  assert.match(await player.notice(), /refuses to store/);
  await player.page.click("#notice button");
  await startFighting(player);
});

test("a failed download is told, and can be tried again", async (t) => {
  const player = await newPlayer(t, desktop);
  for (const [file, body, cause] of [
    ["main.js", "", /could not be loaded/],
    ["code.bin", "", /code.bin did not arrive \(404\)/],
    ["data.bin", "\x1f\x8b", /data.bin was cut short/],
  ]) {
    await player.page.route(`**/${file}`, (route) => route.fulfill({ status: body ? 200 : 404, body: String(body) }));
    await player.page.goto(url);
    assert.match(await player.notice(), new RegExp(cause));
    await player.page.unrouteAll();
  }
  await player.page.click("#notice button");
  await player.page.waitForFunction(() => "throng" in globalThis);
  await player.find("Play");
});

test("a dropped level plays with its own picture and stays; a faulty one is refused", async (t) => {
  const player = await newPlayer(t, desktop);
  await player.open(url);
  const level = JSON.parse(textOf("data/levels/bend.json"));
  Object.assign(level, { name: "<b>Mine</b>", scenery: [{ sprite: "stone.svg", at: [100, 100], size: 50 }] });
  const stone = '<svg viewBox="0 0 9 9"><script>top.hurt = 1</script><circle r="9" fill="red"/></svg>';
  await player.drop({ "mine.json": JSON.stringify(level) });
  await player.press("Close");
  assert.equal((await player.ask("look")).outcome, undefined);
  const cutShort = readFileSync(join(root, "docs/images/grunt.png")).subarray(0, 120);
  await player.drop({ "mine.json": JSON.stringify(level), "stone.svg": cutShort });
  await player.press("Close");
  await player.drop({ "mine.json": JSON.stringify(level), "stone.svg": stone });
  await player.until((seen) => seen.outcome === "running");
  await player.open();
  const shelved = String(await player.page.evaluate("throng.files.readdir('/player/packs').at(-1)"));
  await player.press("Play", "Packs", shelved.replace(".throng-pack", ""));
  await player.until((seen) => seen.outcome === "running");
  assert.equal(await player.page.evaluate(() => "hurt" in globalThis), false);
});

test("it asks no other host, and once loaded needs no server", async (t) => {
  const player = await newPlayer(t, { ...desktop, serviceWorkers: "allow" });
  /** @type {string[]} */
  const asked = [];
  player.page.context().on("request", (request) => asked.push(request.url().replace(/^blob:.*/, url)));
  await player.open(url);
  await player.page.waitForFunction(() => navigator.serviceWorker.controller);
  assert.deepEqual(asked.filter((address) => !address.startsWith(url)), []);
  server.stop();
  await player.open();
  await startFighting(player);
  await player.page.goto(`${url}playground/`);
  await player.page.waitForSelector("canvas");
});
