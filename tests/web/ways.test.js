// Walkers who find their own way, as a host in JavaScript commands them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { throng } from "./places.js";

/** @typedef {Awaited<ReturnType<typeof throng.loadScene>>} Simulation */

/** Twenty start round the origin, beside one that has no `go_to`. @param {object} walkers */
const sceneOf = (walkers = {}) =>
  JSON.stringify({
    emitters: [
      {
        name: "host",
        counter: { type: "blast", count: 20 },
        walkers: { from: { type: "disc", radius: 25 }, speed: 100, radius: 3, ...walkers },
      },
      { name: "stone", counter: { type: "blast", count: 1 } },
    ],
  });
const east = { type: "disc", center: [200, 0], radius: 20 };

/** Returns the events of a kind. @param {Simulation} simulation @param {number} seconds @param {any} kind */
function run(simulation, seconds, kind = "arrived") {
  return Array.from({ length: 60 * seconds }, () => (simulation.step(), simulation.events(kind))).flat();
}

/** The ids of those within 35 of a place, in order. @param {Simulation} simulation @param {number[]} place */
function near(simulation, [x, y]) {
  const at = simulation.column("position");
  const ids = simulation.column("id").filter((_, row) => Math.hypot(at[2 * row] - x, at[2 * row + 1] - y) < 35);
  return [...ids.sort()];
}

test("those who are sent gather at the place and rest, and go back to their goal when released", async () => {
  const simulation = await throng.loadScene(sceneOf({ to: east, stay: true }));
  simulation.step();
  const ids = simulation.column("id");
  const chosen = [...ids.slice(0, 8).sort()];
  assert.equal(simulation.send([...chosen, ids[20], 999], [0, 200]), 8);
  run(simulation, 6);
  assert.deepEqual(near(simulation, [0, 200]), chosen);
  assert.deepEqual([...simulation.column("resting")], [...Array(20).fill(1), 0]);
  simulation.release(ids.subarray(0, 8));
  run(simulation, 6);
  assert.equal(near(simulation, [200, 0]).length, 20);
});

test("walkers arrive where their goal was moved to", async () => {
  const simulation = await throng.loadScene(sceneOf({ to: east }));
  run(simulation, 1);
  simulation.setGoal("host", { ...east, center: new Float32Array([0, -200]) });
  const arrivals = run(simulation, 5);
  assert.equal(arrivals.length, 20);
  for (const { position } of arrivals) assert.ok(Math.hypot(position[0], position[1] + 200) < 30, `${position}`);
});

test("a pen of blocks strands walkers, also after a reload, until a side is removed", async () => {
  const text = sceneOf({ to: east });
  const simulation = await throng.loadScene(text);
  const sides = [[-60, 0], [60, 0], [0, -60], [0, 60]].map(([x, y]) =>
    simulation.addBlock({ at: [x, y], size: x === 0 ? [130, 10] : [10, 130] }),
  );
  assert.equal(new Set(run(simulation, 2, "stranded").map(({ id }) => id)).size, 20);
  simulation.reload(text);
  assert.deepEqual(run(simulation, 3), []);
  assert.deepEqual([...simulation.column("stranded")], [...Array(20).fill(1), 0]);

  assert.deepEqual([simulation.removeBlock(sides[1]), simulation.removeBlock(sides[1])], [true, false]);
  const gate = simulation.addBlock({ at: [60, 0], size: [10, 130], toll: 50 });
  run(simulation, 1);
  assert.deepEqual([...simulation.column("breaking")], [...Array(20).fill(1), 0]);
  simulation.removeBlock(gate);
  assert.equal(run(simulation, 5).length, 20);
});

test("a mistaken order, goal or block is refused by name, and the simulation goes on", async () => {
  /** @type {any} */
  const simulation = await throng.loadScene(sceneOf({ to: east }));
  assert.throws(() => simulation.send(3, [0, 0]), /TypeError: ids must be an array or a Float64Array, not 3/);
  assert.throws(() => simulation.send([1, "2"], [0, 0]), /TypeError: ids\[1\] must be a particle's id, not "2"/);
  assert.throws(() => simulation.send([1], { x: 0, y: 0 }), /TypeError: the place must be \[x, y\]/);
  assert.throws(() => simulation.send([1], [2e9, 0]), /RangeError: .* between -1e9 and 1e9/);
  assert.throws(() => simulation.release(), /TypeError: ids must be an array/);
  assert.throws(() => simulation.setGoal("hots", east), /RangeError: there is no emitter "hots"; choose from host/);
  assert.throws(() => simulation.setGoal("stone", east), /RangeError: the emitter "stone" has no go_to/);
  assert.throws(() => simulation.setGoal(null, east), /RangeError: .* has no go_to/);
  assert.throws(() => simulation.setGoal("host", [1, 2]), /TypeError: the zone must be a plain object/);
  assert.throws(() => simulation.setGoal("host", { type: "dics" }), /RangeError: .*did you mean "disc"/);
  assert.throws(() => simulation.setGoal("host", { ...east, radius: NaN }), /RangeError: radius must be finite/);
  assert.throws(() => simulation.addBlock({ at: [0, 0] }), /TypeError: a block needs a size or a radius/);
  assert.throws(() => simulation.addBlock({ at: [0, 0], width: 3 }), /RangeError: there is no part of a block "width"/);
  assert.throws(() => simulation.addBlock({ at: [0, 0], radius: -1 }), /RangeError: .*radius.* at least 0/);
  assert.throws(() => simulation.addBlock({ at: [1e20, 0], radius: 1 }), /RangeError/);
  assert.throws(() => simulation.removeBlock({}), /TypeError: the block must be a number/);
  assert.equal(run(simulation, 5).length, 20);
});
