// Elements are only ever built here, from text nodes, so nothing that the game sends can become HTML.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} press
 */
export function button(label, press) {
  const made = element("button", "", label);
  made.setAttribute("type", "button");
  made.addEventListener("click", press);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Gives a list one child for each key. A child whose key is still there stays put, and so keeps the focus.
 * @param {HTMLElement} list
 * @param {Map<string, () => HTMLElement>} makers
 */
export function reconcile(list, makers) {
  const kept = new Map();
  for (const child of /** @type {HTMLElement[]} */ ([...list.children])) {
    if (makers.has(child.dataset.key ?? "")) kept.set(child.dataset.key, child);
    else child.remove();
  }
  let next = list.firstElementChild;
  for (const [key, make] of makers) {
    const child = kept.get(key) ?? make();
    child.dataset.key = key;
    if (child === next) next = child.nextElementSibling;
    else list.insertBefore(child, next);
  }
}
