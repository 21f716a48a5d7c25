// Edits, in place, what cards do under a rule version: acts, a die table, and more acts.

import { icon } from "../cards.js";
import { find, h } from "../dom.js";
import { t } from "../text.js";
import { fieldsOf, flag, freshAct, inWords, typesFor } from "./acts.js";
import { cardName, known, onEntry, refuseName } from "./catalogue.js";

/** @typedef {import("./acts.js").Act} Act */
/** @typedef {{on: number[], acts: Act[]}} DieRow */
/** @typedef {{first: Act[], die: DieRow[], last: Act[], under_test: boolean}} Effect */

const FACES = [1, 2, 3, 4, 5, 6];
const MOST_ACTS = 5;

/** @param {Effect} effect */
export function summarize({ first, die, last }, between = " · ") {
  const rows = die.map(({ on, acts }) => `⚄ ${on.join(", ")}: ${acts.map(inWords).join(", ") || "–"}`);
  return [...first.map(inWords), ...rows, ...last.map(inWords)].join(between) || t("version.face.nothing");
}

/**
 * @param {string} label
 * @param {() => void} press
 * @param {string} [symbol] With one, the label is only for screen readers.
 */
function button(label, press, symbol) {
  const attributes = { type: "button", class: symbol ? "small quiet" : "small", "aria-label": symbol && label };
  const made = h("button", attributes, symbol ? icon(symbol) : label);
  made.addEventListener("click", press);
  return made;
}

/**
 * A list that can grow and shrink. Each change is announced as `input`, as a field's is.
 * @template T
 * @param {T[]} items
 * @param {{most: number, add: string, fresh: () => T, draw: (item: T) => HTMLElement}} how
 */
function editable(items, { most, add, fresh, draw }) {
  const list = h("div", { class: "stack tight" });
  const changed = () => {
    more.hidden = items.length >= most;
    list.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const line = (/** @type {T} */ item) => {
    const remove = () => {
      items.splice(items.indexOf(item), 1);
      made.remove();
      changed();
      more.focus();
    };
    const made = h("div", { class: "removable" }, draw(item), button(t("common.remove"), remove, "cross"));
    return made;
  };
  const more = button(add, () => {
    const item = fresh();
    items.push(item);
    find("input, select", list.insertBefore(line(item), more)).focus();
    changed();
  });
  more.hidden = items.length >= most;
  list.append(...items.map(line), more);
  return list;
}

/**
 * @param {Act[]} acts
 * @param {string} side
 */
function actList(acts, side) {
  const draw = (/** @type {Act} */ act) => {
    const types = typesFor(side).map((type) =>
      h("option", { value: type, selected: type === act.type }, t(`act.${type}`)),
    );
    const select = h("select", { "aria-label": t("act.type") }, ...types);
    const line = h("div", { class: "act" }, select, ...fieldsOf(act));
    select.addEventListener("input", () => {
      for (const name of Object.keys(act)) delete act[name];
      while (select.nextSibling) select.nextSibling.remove();
      line.append(...fieldsOf(Object.assign(act, freshAct(select.value))));
    });
    return line;
  };
  return editable(acts, { most: MOST_ACTS, add: t("act.add"), fresh: () => freshAct("ordinary"), draw });
}

/**
 * @param {DieRow[]} die
 * @param {string} side
 */
function dieTable(die, side) {
  /** @type {Map<DieRow, HTMLInputElement>} */
  const firstBoxes = new Map();
  const draw = (/** @type {DieRow} */ row) => {
    const toggle = (/** @type {number} */ face) =>
      flag(String(face), row.on.includes(face), (checked) => {
        row.on = FACES.filter((other) => (other === face ? checked : row.on.includes(other)));
      });
    const faces = h(
      "div",
      { class: "row", role: "group", "aria-label": t("rules.dominion.die") },
      ...FACES.map(toggle),
    );
    firstBoxes.set(row, find("input", faces));
    return h("div", { class: "stack tight die-row" }, h("div", { class: "field" }, faces), actList(row.acts, side));
  };
  const free = () => FACES.filter((face) => die.every((row) => !row.on.includes(face)));
  const fresh = () => ({ on: free().slice(0, 1), acts: /** @type {Act[]} */ ([]) });
  const table = editable(die, { most: FACES.length, add: t("act.add_row"), fresh, draw });
  table.addEventListener("input", () => {
    die.forEach((row, index) => {
      const taken = die.slice(0, index).flatMap((earlier) => earlier.on);
      const sound = row.on.length > 0 && row.on.every((face) => !taken.includes(face));
      firstBoxes.get(row)?.setCustomValidity(sound ? "" : t("act.faces.rule"));
    });
  });
  return table;
}

/**
 * @param {Record<string, Effect>} effects
 * @param {string} card
 * @param {string} side
 */
function fold(effects, card, side) {
  const effect = effects[card];
  const gist = h("span", { class: "hint name" });
  const badge = h("span", { class: "badge warn" }, t("act.under_test"));
  const made = h("details", { "data-card": card }, h("summary", {}, cardName(card), " ", badge, gist));
  const part = (/** @type {string} */ name, /** @type {HTMLElement} */ editor) =>
    h("fieldset", {}, h("legend", {}, t(`act.${name}`)), editor);
  const remove = button(t("act.remove", { card: cardName(card) }), () => {
    delete effects[card];
    made.remove();
    find(`#add-${side}`).focus();
  });
  const underTest = flag(t("act.under_test"), effect.under_test, (under_test) => Object.assign(effect, { under_test }));
  const parts = [
    part("first", actList(effect.first, side)),
    part("die", dieTable(effect.die, side)),
    part("last", actList(effect.last, side)),
  ];
  made.append(h("div", { class: "stack" }, ...parts, h("div", { class: "row spread" }, underTest, remove)));
  const describe = () => {
    gist.textContent = summarize(effect);
    badge.hidden = !effect.under_test;
  };
  made.addEventListener("input", describe);
  describe();
  return made;
}

/**
 * @param {string} side `opponent_plays` or `you_play`.
 * @param {Record<string, Effect>} effects
 */
export function editEffects(side, effects) {
  const folds = find(`[data-side=${side}] .folds`);
  folds.append(...Object.keys(effects).map((card) => fold(effects, card, side)));
  onEntry(`[data-side=${side}] > .field`, (field) => {
    const card = known(field.value);
    if (!card) return field.value.trim() && refuseName(field, field.value);
    if (!effects[card]) {
      effects[card] = { first: [freshAct("ordinary")], die: [], last: [], under_test: false };
      folds.append(fold(effects, card, side));
    }
    field.value = "";
    const opened = /** @type {HTMLDetailsElement} */ (find(`[data-card="${card}"]`, folds));
    opened.open = true;
    find("summary", opened).focus();
  });
}
