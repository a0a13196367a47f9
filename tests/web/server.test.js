import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { textOf } from "./places.js";
import { spawnServer, startServer } from "./visit.js";

const server = await startServer();
after(server.stop);

test("a folder's address gives its index, and only on the loopback address", async () => {
  assert.equal(new URL(server.url).hostname, "127.0.0.1");
  const page = await fetch(`${server.url}playground`);
  assert.equal(page.url, `${server.url}playground/`);
  assert.equal(await page.text(), textOf("engine/web/playground/index.html"));
});

test("no folder is listed, nothing above the served one is given, and a malformed address is refused", async () => {
  for (const path of ["playground/page/", "..%2FCMakeCache.txt", "none.js"]) {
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
