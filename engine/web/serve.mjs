// Serves a folder of static files to this machine alone, as any plain file server would.
//
// usage: node serve.mjs FOLDER PORT     (port 0 is any free one)
import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const [folder, port] = process.argv.slice(2);
const types = new Map([
  [".html", "text/html; charset=utf-8"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".json", "application/json"],
  [".webmanifest", "application/manifest+json"],
  [".png", "image/png"],
  [".svg", "image/svg+xml"],
  [".wasm", "application/wasm"],
]);

/**
 * @param {string} target
 * @returns {Promise<[status: number, headers: Record<string, string>, body: string | Buffer]>}
 */
async function answer(target) {
  const [address] = target.split("?");
  const path = decodeURIComponent(address);
  const file = join(folder, path, path.endsWith("/") ? "index.html" : "");
  const found = /[/\\]\./.test(`/${path}`) ? undefined : await stat(file).catch(() => undefined); // hidden, or above
  if (found?.isDirectory()) return [302, { location: `./${address.split("/").at(-1)}/` }, ""];
  if (!found?.isFile()) return [404, {}, "There is no such file.\n"];
  return [200, { "content-type": types.get(extname(file)) ?? "application/octet-stream" }, await readFile(file)];
}

const server = createServer(async (request, response) => {
  const [status, headers, body] = await answer(request.url ?? "/").catch(
    (error) => /** @type {const} */ ([error instanceof URIError ? 400 : 500, {}, `${error}\n`]),
  );
  const length = Buffer.byteLength(body);
  response.writeHead(status, { "content-type": "text/plain", "content-length": length, ...headers }).end(body);
});

server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  const cause = error.code === "EADDRINUSE" ? "it is in use" : error.message;
  console.error(`run: cannot serve on port ${port}: ${cause}. Choose another with ./run web --port N`);
  process.exitCode = 1;
});

server.listen(Number(port), "127.0.0.1", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Throng is at http://${address.address}:${address.port}/ until you press Ctrl-C.`);
});
