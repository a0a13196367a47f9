// Makes site/ in the build folder of what was compiled, the data and page/. The playground is there already.
//
// usage: node lay_out.mjs BUILD FONTS HB_SUBSET SOURCES
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const [build, fonts, subsetter, sources] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
const site = join(build, "site");

/** The characters that game/view/ui takes from each. */
const alphabets = "20-17f,391-3ce,400-45f,2013-2026,2192";
const faces = { "Inter-SemiBold.otf": alphabets, "Inter-ExtraBold.otf": alphabets, "Inter-Black.otf": "20-7e" };
/** The Debian packages whose headers or fonts are in the download. */
const borrowed = [
  ...["emscripten", "fonts-inter", "libfast-float-dev", "libfmt-dev", "libglm-dev", "libhwy-dev"],
  ...["librange-v3-dev", "libutfcpp-dev", "nlohmann-json3-dev"],
];

/**
 * @param {string} folder
 * @returns {string[]}
 */
function namesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .flatMap((entry) =>
      entry.isDirectory() ? namesIn(join(folder, entry.name)).map((name) => `${entry.name}/${name}`) : [entry.name],
    )
    .sort();
}

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 */
function put(name, content) {
  mkdirSync(dirname(join(site, name)), { recursive: true });
  writeFileSync(join(site, name), content);
  return content.length;
}

/** As page/game/program.js reads it. */
function data() {
  const files = namesIn(join(root, "data"))
    .filter((name) => !name.startsWith("schema/"))
    .map((name) => ({ path: `/data/${name}`, bytes: readFileSync(join(root, "data", name)) }));
  for (const [name, characters] of Object.entries(faces)) {
    const options = [`--unicodes=${characters}`, "--no-hinting", "--drop-tables+=GSUB,GPOS,GDEF", "--desubroutinize"];
    execFileSync(subsetter, [join(fonts, name), ...options, `--output-file=${join(build, name)}`]);
    files.push({ path: `/fonts/${name}`, bytes: readFileSync(join(build, name)) });
  }
  const list = JSON.stringify(files.map(({ path, bytes }) => [path, bytes.length]));
  return Buffer.concat([Buffer.from(`${list}\n`), ...files.map(({ bytes }) => bytes)]);
}

function licences() {
  const files = [
    join(root, "LICENSE"),
    ...readdirSync(sources).map((name) => join(sources, name, "debian/copyright")),
    ...borrowed.map((name) => `/usr/share/doc/${name}/copyright`),
  ];
  return files.filter(existsSync).map((file) => readFileSync(file, "utf8")).join(`\n${"=".repeat(80)}\n\n`);
}

rmSync(join(site, "game"), { recursive: true, force: true });
rmSync(join(site, "offline.js"), { force: true });
const page = join(root, "game/web/page");
for (const name of namesIn(page).filter((file) => !/\.d\.ts$|^offline\.js$/.test(file))) {
  put(name, readFileSync(join(page, name), "utf8").replaceAll("../../../../engine/web/media/", "./"));
}
for (const name of namesIn(join(root, "engine/web/media"))) {
  put(`game/${name}`, readFileSync(join(root, "engine/web/media", name)));
}
put("throng.svg", readFileSync(join(root, "game/package/throng.svg")));
put("licences.txt", licences());
put("game/wasm.js", readFileSync(join(build, "throng.js")));
const sizes = {
  "code.bin": put("game/code.bin", gzipSync(readFileSync(join(build, "throng.wasm")), { level: 9 })),
  "data.bin": put("game/data.bin", gzipSync(data(), { level: 9 })),
};
put("game/sizes.js", `export const sizes = ${JSON.stringify(sizes)};\n`);

const files = namesIn(site);
const digest = files.reduce((hash, name) => hash.update(readFileSync(join(site, name))), createHash("sha256"));
const built = JSON.stringify({ version: digest.digest("hex"), files });
put("offline.js", readFileSync(join(page, "offline.js"), "utf8").replace(/(?<=const built = ).*;/, () => `${built};`));
