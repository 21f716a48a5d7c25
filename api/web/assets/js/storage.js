// What a page keeps on the device across a reload.

/**
 * @param {string} key
 * @returns {any} Null if there is nothing.
 */
export const recall = (key) => JSON.parse(localStorage.getItem(key) ?? "null");

/**
 * @param {string} key
 * @param {unknown} value `null` forgets it.
 */
export function remember(key, value) {
  if (value === null) localStorage.removeItem(key);
  else localStorage.setItem(key, JSON.stringify(value));
}
