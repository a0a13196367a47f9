export { SceneError } from "./detail/scene_error.js";
export { loadScene } from "./detail/simulation.js";
