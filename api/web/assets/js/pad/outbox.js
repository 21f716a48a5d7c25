// Every entry is written to this device before it is sent, and stays there until Herald has answered.
// Sending one twice is harmless: a PUT of the same entry changes nothing, and a POST keeps its Idempotency-Key.

import { api, newKey, Problem } from "../api.js";
import { sleep } from "../dom.js";
import { connectionLost } from "../notify.js";
import { basisOf, differences } from "../stale.js";
import { keep, kept, pad, redraw, token } from "./table.js";

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {"round" | "undo" | "form"} kind
 * @property {string} method
 * @property {string} path
 * @property {any} body
 * @property {number} [set]
 * @property {number} [round] The round that it enters, or that it takes back.
 * @property {string} [form] The id of the form that it came from.
 * @property {string} [version] The version of the sheet that it was made on.
 * @property {import("../stale.js").Basis} [basis] What it rests on. While that holds, it suits any later version too.
 * @property {boolean} [tried] Whether Herald may have it already.
 * @property {any} [refusal] The problem document, if Herald would not take it. It holds up those behind it.
 */

/** Has the events `change`, and `accepted` and `refused` with the entry as their detail. */
export const outbox = new EventTarget();

/** @returns {Entry[]} Read from storage each time, because another tab may have the same pad open. */
export const entries = () => kept("outbox") ?? [];

/** @param {Entry[]} list */
function store(list) {
  keep("outbox", list.length > 0 ? list : null);
  outbox.dispatchEvent(new Event("change"));
  send();
}

/** @param {Omit<Entry, "key">} entry */
export const add = (entry) => store([...entries(), { ...entry, key: newKey() }]);

/** @param {Entry} entry */
export const discard = ({ key }) => store(entries().filter((entry) => entry.key !== key));

export const discardAll = () => store([]);

/**
 * @param {Entry} entry
 * @param {Partial<Entry>} change
 */
export const amend = ({ key }, change) =>
  store(entries().map((entry) => (entry.key === key ? { ...entry, ...change } : entry)));

/**
 * The facts that an entry rests on, as they are now.
 * @param {Entry} entry
 */
export const basisNow = ({ form }) => basisOf((form && document.getElementById(form)) || pad);

/** @param {Entry} entry */
const holds = (entry) => entry.basis !== undefined && differences(entry.basis, basisNow(entry)).length === 0;

let sending = false;

export async function send() {
  if (sending) return;
  sending = true;
  try {
    for (let [entry] = entries(); entry && !entry.refusal; [entry] = entries()) await deliver(entry);
  } finally {
    sending = false;
    connectionLost(outbox, false);
  }
}

const isPassing = (/** @type {Problem} */ { status }) => [0, 408, 429].includes(status) || status > 500;

/** @param {Entry} entry */
async function deliver(entry) {
  const { method, path, body, key, kind } = entry;
  const ifMatch = holds(entry) ? pad.dataset.version : (entry.version ?? pad.dataset.version);
  amend(entry, { tried: true, version: ifMatch });
  try {
    const { version } = await api(method, path, body, { token, key, ifMatch, tries: 1 });
    outbox.dispatchEvent(new CustomEvent("accepted", { detail: entry }));
    // The entry goes only once the page shows it, so that the next round's number never falls back.
    await redraw();
    const next = entries()[1];
    if (next?.kind === "undo") amend(next, { version: String(version) });
    connectionLost(outbox, false);
    discard(entry);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    // Only the sheet as it is now can say whether an entry is out of date.
    const failure = isPassing(error) ? error : await redraw().catch((failure) => error.status === 412 && failure);
    if (failure && isPassing(failure)) {
      connectionLost(outbox, true);
      return sleep(1500);
    }
    if (error.status === 412 && holds(entry) && pad.dataset.version !== ifMatch) return;
    const rest = entries().slice(1);
    // An undo that was meant for this entry must not take back the one before it.
    if (kind !== "undo" && rest[0]?.kind === "undo") return store(rest.slice(1));
    // A refused undo holds nothing to lose, and any further undos counted on it.
    if (kind === "undo") store(rest.filter((later) => later.kind !== "undo"));
    else amend(entry, { refusal: error.members, tried: false });
    outbox.dispatchEvent(new CustomEvent("refused", { detail: { ...entry, refusal: error.members } }));
  }
}
