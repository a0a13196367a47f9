import { element, make } from "./elements.js";
import { Folder } from "./folder.js";
import { Playground } from "./playground.js";
import { Studio } from "./studio.js";

try {
  const { studio, stock } = await Studio.start();
  new Playground(studio, new Folder(stock));
} catch (error) {
  element("name").textContent = "The playground cannot start";
  element("problems").append(make("p", "", `${error}. Your edits are kept; try a reload.`));
}

// The game's service worker keeps this folder too. Without it, the page works for as long as the network does.
navigator.serviceWorker?.register("../offline.js").catch(() => {});
