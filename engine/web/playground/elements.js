// Whatever comes from a scene enters the page through these or `textContent`, and so stays text.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Fills a row with a button for each name, and keeps the current one in sight.
 * @param {string} id @param {string[]} names @param {string} current
 * @param {(name: string) => {label: string, edited: boolean}} describe
 */
export function showChoices(id, names, current, describe) {
  const row = element(id);
  const key = JSON.stringify(names);
  const isNew = row.dataset.names !== key;
  row.dataset.names = key;
  if (isNew) row.replaceChildren(...names.map((value) => Object.assign(make("button", ""), { value })));
  for (const button of row.querySelectorAll("button")) {
    const { label, edited } = describe(button.value);
    const wasCurrent = button.getAttribute("aria-current") === "true";
    if (isNew) button.textContent = label;
    button.classList.toggle("edited", edited);
    button.setAttribute("aria-current", String(button.value === current));
    if (button.value === current && !wasCurrent) button.scrollIntoView({ inline: "center", block: "nearest" });
  }
}

/** @param {string} id Of a row of `showChoices`. @param {(name: string) => void} choose */
export function onChoice(id, choose) {
  element(id).addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && choose(target.value));
}
