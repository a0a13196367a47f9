import assert from "node:assert/strict";
import { test } from "node:test";
import { goldens, throng } from "./places.js";

for (const { file, text, steps, hash } of goldens) {
  test(`${file} has its golden hash after ${steps} steps, however it is looked at meanwhile`, async () => {
    const simulation = await throng.loadScene(text);
    while (simulation.steps < steps) {
      simulation.step();
      const events = [...simulation.events("spawned"), ...simulation.events("landed"), ...simulation.events("died")];
      assert.ok(events.every(({ emitter }) => emitter < simulation.scene.emitters.length));
      assert.equal(simulation.column("id").length, simulation.census().alive);
    }
    assert.equal(simulation.hash(), hash);
  });
}
