// The acts that a card's effect is made of: each in words, and as fields.

import { h } from "../dom.js";
import { language, t } from "../text.js";
import { cardName, known } from "./catalogue.js";

/** @typedef {{type: string} & Record<string, any>} Act */

/** Each act as it starts out. @type {Record<string, Record<string, any>>} */
const FRESH = {
  ordinary: {},
  say: { en: "", ko: null },
  gain: { card: "Curse", outside_supply: false },
  offer: { card: "Silver" },
  offer_markers: { max_cost: 6 },
  take_marker: { max_cost: 4 },
  embargo_marker: { skip: [] },
  embargo_choice: {},
  skip_interaction: {},
  swindle: {},
  coin_token: {},
  bonus: { points: 1 },
  reveal_top: { discard: true },
  trash_treasure: {},
  new_hand: {},
  trash_from_hand: { optional: false },
  coins: { coins: 2 },
};

/** @type {Record<string, string[]>} */
const BARRED = { opponent_plays: ["embargo_choice", "skip_interaction", "coins"], you_play: ["swindle"] };
/** @type {Record<string, {min: number, max: number}>} */
const RANGES = { max_cost: { min: 0, max: 20 }, points: { min: -128, max: 127 }, coins: { min: 1, max: 20 } };
const FLAGS = ["outside_supply", "discard", "optional"];

export const typesFor = (/** @type {string} */ side) => Object.keys(FRESH).filter((it) => !BARRED[side].includes(it));

/** @returns {Act} */
export const freshAct = (/** @type {string} */ type) => ({ type, ...structuredClone(FRESH[type]) });

/** @param {Act} act */
export function inWords(act) {
  if (act.type === "say") return (language === "ko" && act.ko) || act.en;
  const values = [
    act.card && cardName(act.card),
    ...FLAGS.map((name) => act[name] && t(`act.field.${name}`)),
    act.max_cost !== undefined && t("act.up_to", { n: act.max_cost }),
    act.skip?.length > 0 && t("act.not", { cards: act.skip.map(cardName).join(", ") }),
    act.points !== undefined && String(act.points),
    act.coins !== undefined && String(act.coins),
  ].filter(Boolean);
  return t(`act.${act.type}`) + (values.length > 0 ? ` (${values.join(", ")})` : "");
}

/**
 * A field that writes to `act[name]`.
 * @param {Act} act
 * @param {string} name
 */
function fieldOf(act, name) {
  const label = t(`act.field.${name}`);
  if (FLAGS.includes(name)) return flag(label, act[name], (checked) => Object.assign(act, { [name]: checked }));
  const cards = name === "card" || name === "skip";
  const field = h("input", {
    ...(name in RANGES ? { type: "number", ...RANGES[name] } : { maxlength: 200, list: name === "card" && "cards" }),
    value: cards ? [act[name]].flat().map(cardName).join(", ") : act[name],
    required: name !== "ko" && name !== "skip",
  });
  field.addEventListener("input", () => {
    const text = field.value.trim();
    if (!cards) return Object.assign(act, { [name]: name in RANGES ? Number(text) : text || null });
    const typed = name === "card" ? [text] : text.split(",").filter((part) => part.trim());
    const unknown = typed.find((part) => !known(part));
    field.setCustomValidity(unknown ? t("lab.no_card", { name: unknown.trim() }) : "");
    if (unknown === undefined) act[name] = name === "card" ? known(text) : typed.map(known);
  });
  return h("div", { class: "field" }, h("label", { class: "stack tight" }, label, field));
}

/** @param {Act} act */
export const fieldsOf = (act) => Object.keys(FRESH[act.type]).map((name) => fieldOf(act, name));

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} set
 */
export function flag(label, checked, set) {
  const box = h("input", { type: "checkbox", checked });
  box.addEventListener("input", () => set(box.checked));
  return h("label", { class: "check" }, box, label);
}
