import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { textOf } from "./places.js";
import { spawnServer, startServer } from "./visit.js";

const server = await startServer();
after(server.stop);

test("scenes come straight from data/scenes, and only on the loopback address", async () => {
  assert.equal(new URL(server.url).hostname, "127.0.0.1");
  assert.equal(await (await fetch(`${server.url}scenes/march.json`)).text(), textOf("data/scenes/march.json"));
});

test("nothing beyond the served folders can be fetched, and a malformed address is refused", async () => {
  for (const path of ["scenes/..%2F..%2FCMakePresets.json", "..%2Fpackage%2Fthrong.js", "serve.mjs", "none.js"]) {
    assert.equal((await fetch(server.url + path)).status, 404, path);
  }
  assert.equal((await fetch(`${server.url}%`)).status, 400);
});

test("a port that is taken is named, with the way out", async () => {
  const { port } = new URL(server.url);
  const second = spawnServer(port);
  const [[message], [status]] = await Promise.all([once(second.stderr, "data"), once(second, "exit")]);
  assert.match(String(message), new RegExp(`port ${port}: it is in use.*--port N`));
  assert.equal(status, 1);
});
