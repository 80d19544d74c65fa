// What this browser remembers between visits. Storage may be full or forbidden, and the game goes on without it.

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`runehold.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`runehold.${key}`, JSON.stringify(value));
  } catch (error) {
    console.warn(`The ${key} could not be saved.`, error);
  }
}
