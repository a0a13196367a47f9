import assert from "node:assert/strict";
import { test } from "node:test";
import { textOf, throng } from "./places.js";

const { SceneError, loadScene } = throng;

/** @param {number} count @param {object[]} initializers @param {unknown[]} actions */
const emitter = (count, initializers = [], actions = []) => ({
  counter: { type: "blast", count },
  initializers,
  actions,
});
/** @param {string} type @param {number[]} at */
const exactly = (type, at) => ({ type, zone: { type: "point", at } });
/** @param {object[]} emitters */
const sceneOf = (...emitters) => JSON.stringify({ emitters });
/** @param {{step(): void}} simulation @param {number} steps */
const run = (simulation, steps) => Array.from({ length: steps }, () => simulation.step());
const march = textOf("data/scenes/march.json");

test("each column holds what the scene gave the particles, or its default", async () => {
  const dressed = [
    exactly("position", [10, 20]),
    exactly("velocity", [8, -4]),
    { type: "rotation", value: 30 },
    { type: "body", radius: 2.5 },
    { type: "scale", value: 3 },
    { type: "colour", value: "#10203040" },
    { type: "image", sprite: "grunt", additive: true },
    { type: "lifetime", value: 9 },
  ];
  const simulation = await loadScene(sceneOf(emitter(1, dressed, ["move", "age"]), emitter(1)), { hz: 4 });
  run(simulation, 2);
  const wanted = {
    emitter: Uint32Array.of(0, 1),
    position: Float32Array.of(14, 18, 0, 0),
    velocity: Float32Array.of(8, -4, 0, 0),
    angle: Float32Array.of(30, 0),
    radius: Float32Array.of(2.5, 0),
    height: Float32Array.of(0, 0),
    age: Float32Array.of(0.5, 0),
    scale: Float32Array.of(3, 1),
    colour: Uint8Array.of(0x10, 0x20, 0x30, 0x40, 255, 255, 255, 255),
    sprite: Int32Array.of(1, -1),
  };
  for (const [name, values] of Object.entries(wanted)) {
    assert.deepEqual(simulation.column(/** @type {keyof typeof wanted} */ (name)), values, name);
  }
  assert.deepEqual(simulation.sprites()[1], { name: "grunt", frames: 1, frameRate: 10, additive: true });
  assert.deepEqual([simulation.steps, simulation.time], [2, 0.5]);
});

test("a column outlives steps, the growth of memory, and its simulation", async () => {
  const one = emitter(1, [exactly("position", [1, 2]), exactly("velocity", [60, 0])], ["move"]);
  const simulation = await loadScene(sceneOf(one, { ...emitter(1_000_000), delay: 0.04 }));
  simulation.step();
  const early = simulation.column("position");
  run(simulation, 5);
  assert.equal(simulation.column("position").length, 2_000_002);
  simulation.free();
  assert.deepEqual([...early], [2, 2]);
  assert.throws(() => simulation.step(), /has been freed/);
  simulation.free();
});

test("a column that is handed back is reused while it has room", async () => {
  const simulation = await loadScene(march);
  let positions = simulation.column("position");
  const buffers = new Set();
  while (simulation.time < 2) {
    simulation.step();
    positions = simulation.column("position", positions);
    assert.deepEqual(positions, simulation.column("position"));
    buffers.add(positions.buffer);
  }
  assert.ok(buffers.size < 10, `${buffers.size} buffers`);
  assert.throws(() => simulation.column("position", new Float32Array(999)), /only a Float32Array that column\(\)/);
});

test("events account for every particle, and a blast throws some who then land", async () => {
  const simulation = await loadScene(
    JSON.stringify({
      paths: { road: { points: [[0, 0], [200, 0]] } },
      emitters: [{ walkers: { path: "road", rate: 60, speed: 100, radius: 2 }, actions: ["fly"] }],
      actions: [{ type: "death_zone", zone: { type: "disc", center: [150, 0], radius: 6 } }],
    }),
  );
  const living = new Set();
  const counts = { arrived: 0, killed: 0, landed: 0, highest: 0 };
  while (simulation.time < 5) {
    if (simulation.steps === 120) assert.ok(simulation.blast({ at: [60, 0], radius: 40, speed: 600 }) > 10);
    simulation.step();
    for (const { id } of simulation.events("spawned")) living.add(id);
    for (const { id, speed } of simulation.events("landed")) counts.landed += Number(living.has(id) && speed > 0);
    for (const { id, position } of simulation.events("arrived")) {
      counts.arrived += Number(living.delete(id) && position[0] > 195);
    }
    for (const { id, cause } of simulation.events("died")) {
      counts.killed += Number(living.delete(id) && cause === "death_zone");
    }
    counts.highest = Math.max(counts.highest, ...simulation.column("height"));
  }
  const { spawned, arrived, killed } = simulation.census();
  assert.deepEqual(new Set(simulation.column("id")), living);
  assert.deepEqual([spawned, arrived, killed], [300, counts.arrived, counts.killed]);
  assert.ok(Object.values(counts).every((count) => count > 0), JSON.stringify(counts));
});

test("a particle that dies in the step of its birth has both events", async () => {
  const everywhere = { type: "death_zone", zone: { type: "disc", radius: 99 } };
  const simulation = await loadScene(sceneOf(emitter(1, [exactly("position", [3, 4])], [everywhere])));
  simulation.step();
  const [born] = simulation.events("spawned");
  assert.deepEqual(born.position, [3, 4]);
  assert.deepEqual(simulation.events("died"), [{ ...born, cause: "death_zone" }]);
});

test("a blast at half its radius gives half its speed, and an emitter follows the pointer", async () => {
  const simulation = await loadScene(sceneOf({ ...emitter(1), follow_pointer: true }));
  simulation.setPointer([50, 7]);
  simulation.step();
  assert.equal(simulation.blast({ at: [0, 7], radius: 100, speed: 400 }), 1);
  assert.deepEqual([...simulation.column("velocity")], [200, 0]);
});

test("paths have their lengths and waylines", async () => {
  const simulation = await loadScene('{"paths": {"a": {"points": [[0, 0], [0, 80]], "width": 9}}}');
  const line = (/** @type {number} */ y) => ({ at: [0, y], direction: [0, 1], width: 9, distance: y });
  const path = { name: "a", length: 80, closed: false, route: "drawn", waylines: [line(0), line(80)] };
  assert.deepEqual(simulation.paths(), [path]);
});

test("every error comes with its line and column, counted in code points", async () => {
  await assert.rejects(loadScene('{\n"name": "🐜", "size": true,\n  "emiters": []}'), (error) => {
    assert.ok(error instanceof SceneError);
    assert.deepEqual(error.diagnostics.map(({ line, column }) => [line, column]), [[2, 22], [3, 3]]);
    assert.match(error.message, /^3:3: error: .*did you mean "emitters"/m);
    return true;
  });
});

test("what only the game has is refused as such, and a slip in its name gets the game's advice", async () => {
  const simulation = await loadScene("{}");
  assert.throws(() => simulation.reload('{"level": {}}'), /this is a level of the game/);
  assert.throws(() => simulation.reload('{"actions": ["scirpt"]}'), /did you mean "script"/);
  assert.throws(() => simulation.reload('{"levle": {}}'), /did you mean "level"/);
});

test("a blast finds particles where they are, also straight after a reload", async () => {
  const text = sceneOf(emitter(1, [exactly("velocity", [600, 0])], ["move"]));
  const simulation = await loadScene(text);
  const caught = (/** @type {number} */ x) => simulation.blast({ at: [x, 0], radius: 4, speed: 0 });
  simulation.step();
  assert.deepEqual([caught(10), caught(20)], [1, 0]);
  simulation.step();
  simulation.reload(text);
  assert.deepEqual([caught(10), caught(20)], [0, 1]);
});

test("a doubtful scene loads with a warning at its line", async () => {
  const { scene } = await loadScene(`{"emitters": [\n${JSON.stringify(emitter(1, [exactly("velocity", [5, 5])]))}]}`);
  assert.deepEqual(scene.warnings.map(({ severity, line }) => [severity, line]), [["warning", 2]]);
});

test("reloading the same scene or a broken one changes nothing, and an edit takes hold", async () => {
  const [plain, reloaded] = await Promise.all([loadScene(march), loadScene(march)]);
  run(plain, 120);
  run(reloaded, 60);
  reloaded.reload(march);
  assert.throws(() => reloaded.reload(march.replace('"move"', '"mvoe"')), SceneError);
  run(reloaded, 60);
  assert.equal(reloaded.hash(), plain.hash());
  reloaded.reload(march.replace('"radius": 3.5', '"radius": 2').replace('"March"', '"Small"'));
  assert.deepEqual([reloaded.scene.name, ...reloaded.column("radius")], ["Small", ...Array(140).fill(2)]);
});

test("all 64 bits of the seed count, and a full simulation counts whom it refuses", async () => {
  const positions = new Set();
  for (const seed of [1, 1n, 2, 2n ** 32n + 1n, 2n ** 64n - 1n]) {
    const simulation = await loadScene(march, { seed, capacity: 5 });
    run(simulation, 60);
    positions.add(simulation.column("position").join());
    assert.deepEqual(simulation.census(), { spawned: 5, alive: 5, peakAlive: 5, arrived: 0, killed: 0, refused: 65 });
  }
  assert.equal(positions.size, 4);
});

test("a scene finds the files that it is given, by the names that they were given under", async () => {
  const text = sceneOf(emitter(1, [{ type: "image", sprite: "../art/ant.png" }]));
  await assert.rejects(loadScene(text), /there is no file "..\/art\/ant.png"/);
  const simulation = await loadScene(text, { files: { "../art/ant.png": new Uint8Array() } });
  assert.equal(simulation.sprites()[1].name, "../art/ant.png");

  const line = { name: "road", x: 0, y: 0, polyline: [{ x: 0, y: 0 }, { x: 30, y: 40 }] };
  const map = JSON.stringify({ type: "map", layers: [{ type: "objectgroup", objects: [line] }] });
  simulation.reload('{"paths": {"road": {"from": "map.tmj"}}}', { "map.tmj": map });
  assert.ok(Math.abs(simulation.paths()[0].length - 50) < 1e-3);
});

test("a path comes from an SVG or a TMX drawing, whose faults have their lines", async () => {
  const files = {
    "a.svg": '<svg><path d="M0 0L30 40"/></svg>',
    "a.tmx": '<map><objectgroup><object x="0" y="0"><polyline points="0,0 60,80"/></object></objectgroup></map>',
  };
  const text = '{"paths": {"short": {"from": "a.svg"}, "long": {"from": "a.tmx"}}}';
  const simulation = await loadScene(text, { files });
  const lengths = Object.fromEntries(simulation.paths().map(({ name, length }) => [name, Math.round(length)]));
  assert.deepEqual(lengths, { short: 50, long: 100 });
  assert.throws(() => simulation.reload(text, { "a.svg": "<svg>\n<path d=></svg>" }), /^SceneError: a.svg:2:/);
});

test("a script moves the crowd; a bad one is refused at its line, and one that fails is stopped", async () => {
  const text = sceneOf(emitter(1, [], [{ type: "script", file: "lua/push.lua", params: { by: 3 } }]));
  const push = (/** @type {string} */ by) => ({
    "./lua/push.lua": `defaults { by = 1 }\nfunction move(p, step)\n  p.position = p.position + vec(${by}, 0)\nend`,
  });
  const simulation = await loadScene(text, { files: push("params.by") });
  run(simulation, 2);
  assert.deepEqual([...simulation.column("position")], [6, 0]);
  assert.throws(() => simulation.reload(text, push("3 +")), /^SceneError: .\/lua\/push.lua:3:/);
  run(simulation, 1);
  assert.deepEqual([...simulation.column("position"), ...simulation.scriptErrors()], [9, 0]);
  simulation.reload(text, push("1 / (p.position.x - 9)"));
  run(simulation, 3);
  assert.deepEqual(simulation.scriptErrors().map(({ file, line }) => [file, line]), [["./lua/push.lua", 3]]);
  simulation.reload(text, push("-params.by"));
  run(simulation, 1);
  assert.deepEqual([...simulation.column("position"), ...simulation.scriptErrors()], [6, 0]);
});

test("a caller's mistake is refused by name, and the simulation goes on", async () => {
  /** @type {any} */
  const simulation = await loadScene(march);
  assert.throws(() => simulation.step(1 / 30), /TypeError: step\(\) takes no argument/);
  assert.throws(() => simulation.reload(march, new Map()), /TypeError: files must be a plain object/);
  assert.throws(() => simulation.reload('{"level": {}}'), /1:11: error: this is a level of the game/);
  assert.throws(() => simulation.column("constructor"), /RangeError: there is no column "constructor"; choose from id/);
  assert.throws(() => simulation.column("id", new Float32Array()), /TypeError: .* only a Float64Array/);
  assert.throws(() => simulation.events(), /no kind of event undefined/);
  assert.throws(() => simulation.blast({ at: [0, 0], radius: 5 }), /TypeError: speed must be a number/);
  assert.throws(() => simulation.blast({ at: [0, 0], radius: 0, speed: 1 }), /RangeError: .* radius above 0/);
  assert.throws(() => simulation.setPointer([1e300, 0]), /RangeError: the pointer's x must be finite/);
  assert.throws(() => simulation.reload({}), /TypeError: the scene must be the text of its JSON/);
  assert.throws(() => simulation.reload(march, { ".": "" }), /RangeError: "." cannot be the path of a file/);
  run(simulation, 60);
  assert.equal(simulation.census().alive, 70);
  for (const options of [{ hz: 0 }, { hz: 1.5 }, { seed: -1 }, { seed: 2n ** 64n }, { capacity: 1e12 }, { sead: 1 }]) {
    await assert.rejects(loadScene(march, options), new RegExp(`RangeError: .*${Object.keys(options)}`));
  }
});
