// Draws parts of the page again from the server, keeping focus, typing and whatever is open.

import { Problem, readAnswer } from "./api.js";
import { all } from "./dom.js";
import { localizeTimes } from "./text.js";

/** Attributes that the reader or a script set, which the server cannot know. */
const OURS = ["open", "aria-busy", "aria-invalid", "aria-errormessage"];

/** Notes that a script added to a form. They stay where they are. */
const isNote = (/** @type {Node | null} */ node) => node instanceof Element && node.matches(".problem, .stale");

let asked = 0;
let drawn = 0;

/** @typedef {{url?: string, token?: string | null}} Source With a seat token, the page is drawn for its bearer. */

/** @param {Source} source */
export async function fetchPage({ url = location.href, token } = {}) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const answer = await fetch(url, { headers, signal: AbortSignal.timeout(20_000) })
    .then(async (response) => ({ response, text: await response.text() }))
    .catch(() => null);
  if (!answer || answer.response.status > 500) throw new Problem({ status: 0, code: "offline" });
  return new DOMParser().parseFromString(readAnswer(answer).data, "text/html");
}

/**
 * Fetches the page again and updates each `[data-region]` by its id. Then `document` gets the event `refreshed`.
 * @param {Source} [source]
 */
export async function refresh(source) {
  const turn = ++asked;
  const page = await fetchPage(source);
  // An answer that was overtaken by a newer one is stale.
  if (turn < drawn) return;
  drawn = turn;
  localizeTimes(page);
  for (const region of all("[data-region]")) {
    const next = page.getElementById(region.id);
    if (next) morph(region, next);
  }
  document.dispatchEvent(new Event("refreshed"));
}

/**
 * Makes `element` look like `next`, changing as little as it can. Children are matched by id, or else in order.
 * One marked `data-keep` is left as it is.
 * @param {Element} element
 * @param {Element} next
 */
export function morph(element, next) {
  if (element.hasAttribute("data-keep")) return;
  if (element.isEqualNode(next)) return;
  for (const name of new Set([...element.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (OURS.includes(name) || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }

  const kind = (/** @type {Element} */ child) => `${child.nodeName}#${child.getAttribute("id") ?? ""}`;
  /** @type {Map<string, Element[]>} */
  const spare = new Map();
  for (const child of element.children) {
    if (!isNote(child) && !spare.get(kind(child))?.push(child)) spare.set(kind(child), [child]);
  }
  const children = [...next.childNodes].map((wanted) => {
    const old = wanted instanceof Element && spare.get(kind(wanted))?.shift();
    if (old) morph(old, wanted);
    return old || wanted;
  });

  // Moving an element takes its focus and closes its dialog, so all that can go goes first.
  const staying = new Set(children);
  for (const child of [...element.childNodes]) {
    if (!staying.has(child) && !isNote(child)) child.remove();
  }
  let place = element.firstChild;
  for (const child of children) {
    while (place && place !== child && isNote(place)) place = place.nextSibling;
    if (child === place) place = place.nextSibling;
    else element.insertBefore(child, place);
  }
}
