import { element } from "./elements.js";
import { loadLibrary } from "./library.js";
import { Playground } from "./playground.js";

try {
  new Playground(await loadLibrary());
} catch (error) {
  element("name").textContent = "The playground cannot start";
  element("about").textContent = String(error);
}
