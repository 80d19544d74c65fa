// The options dialog. Its controls hold the settings, and this browser remembers them.

import { byId, inputById } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @param {() => void} onChange */
export function setUpOptions(onChange) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("options"));
  byId("open-options").addEventListener("click", () => dialog.showModal());
  byId("close-options").addEventListener("click", () => dialog.close());
  for (const input of dialog.querySelectorAll("input")) {
    const field = input.type === "checkbox" ? "checked" : "value";
    Object.assign(input, { [field]: recall(input.id, input[field]) });
    input.addEventListener("input", () => {
      remember(input.id, input[field]);
      apply();
      onChange();
    });
  }
  apply();
}

function apply() {
  document.body.style.setProperty("--text-size", String(inputById("text-size").valueAsNumber / 100));
  document.body.classList.toggle("fixed-width", inputById("fixed-width").checked);
}
