/** What the browser keeps between visits. If it refuses to, values last as long as the page. */

/** @type {Map<string, unknown>} */
const refused = new Map();

/**
 * @param {string} key
 * @returns {unknown} Null if nothing is kept.
 */
export function recall(key) {
  if (refused.has(key)) return refused.get(key);
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the page.
 */
export function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    refused.delete(key);
    return true;
  } catch {
    refused.set(key, value);
    return false;
  }
}

/** 128 random bits in hexadecimal. `crypto.randomUUID` would need HTTPS. */
export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
