// The reader's language: texts by key, and times.

/** @type {Record<string, string>} */
const strings = Reflect.get(globalThis, "heraldStrings");

export const language = document.documentElement.lang;

/** @param {string} key */
export const translated = (key) => Object.hasOwn(strings, key);

/**
 * The text for a key of `web/strings`, with values put in for `{name}` and a word chosen for `{name|one|many}`.
 * @param {string} key
 * @param {Record<string, unknown>} values
 */
export function t(key, values = {}) {
  const text = strings[key];
  if (text === undefined) throw new Error(`There is no string ${key}.`);
  return text.replace(/\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g, (_, name, one, many) => {
    if (values[name] === undefined) throw new Error(`The string ${key} needs ${name}.`);
    const value = String(values[name]);
    if (one === undefined) return value;
    return value === "1" ? one : many;
  });
}

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  date: { dateStyle: "medium" },
  day: { dateStyle: "medium", timeZone: "UTC" },
  time: { timeStyle: "short" },
  second: { timeStyle: "medium" },
  both: { dateStyle: "medium", timeStyle: "short" },
};

/**
 * Rewrites each `<time data-style>` in the reader's own time zone, which the server does not know.
 * @param {ParentNode} root
 */
export function localizeTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const style = STYLES[time.dataset.style ?? ""];
    if (style) time.textContent = new Date(time.dateTime).toLocaleString(language, style);
  }
}
