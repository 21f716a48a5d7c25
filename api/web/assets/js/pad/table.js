// The match that the pad is for, who speaks for it, and what this device keeps of it.

import { find } from "../dom.js";
import { refresh } from "../regions.js";
import { seatToken } from "../seats.js";
import { recall, remember } from "../storage.js";

export const pad = find("#pad");
export const path = `/v1/matches/${pad.dataset.match}`;

// A private match does not say which tournament it is in, so links to its pad do.
export const root = pad.dataset.event ?? new URLSearchParams(location.search).get("event") ?? pad.dataset.match ?? "";
const held = seatToken(root);

/** Staff who also play keep the score as staff. */
export const token = "staff" in pad.dataset ? null : held;

export const redraw = () => refresh({ token });

/** @returns {string[]} By seat. */
export const names = () => JSON.parse(pad.dataset.names ?? "[]");

const key = (/** @type {string} */ name) => `herald.pad.${pad.dataset.match}.${name}`;

/** @param {string} name */
export const kept = (name) => recall(key(name));

/**
 * @param {string} name
 * @param {unknown} value `null` forgets it.
 */
export function keep(name, value) {
  remember(key(name), value);
}
