// The editor of an event's stages. Its fields are part of the form around it, and a change to them is an `input` there.

import { all, find, on } from "../dom.js";
import { bodyOf } from "../forms.js";
import { t } from "../text.js";

/** @typedef {{kind: string, rounds?: number, advance?: number, table_size?: number, round_minutes?: number,
 * options?: {sets?: number, move_seconds?: number}}} Stage */

const MOST = 8;

const list = find("#stages");
const pattern = /** @type {HTMLTemplateElement} */ (find("#stage")).content;

const isBell = () => list.dataset.game === "bell";
const isLeague = (/** @type {Stage} */ { kind }) => kind === "mixer" || kind === "swiss";

/** @returns {Stage[]} */
export const stages = () => bodyOf(/** @type {HTMLFormElement} */ (list.closest("form"))).stages ?? [];

/**
 * @param {Stage} stage
 * @param {number} index
 * @param {Stage[]} every
 */
function fieldsOf(stage, index, every) {
  const box = find("fieldset", document.importNode(pattern, true));
  const league = isLeague(stage);
  /** @type {Record<string, boolean>} */
  const unused = { rounds: !league, advance: stage.kind === "single_table" };
  for (const field of /** @type {HTMLInputElement[]} */ (all("[name]", box))) {
    const path = field.name.replace("stages/N/", "");
    const value = path.split("/").reduce((/** @type {any} */ holder, step) => holder?.[step], stage);
    if (value != null) field.value = value;
    const [wrapper, label] = [/** @type {HTMLElement} */ (field.parentElement), field.previousElementSibling];
    field.name = `stages/${index}/${path}`;
    field.id = `field-${field.name}`;
    label?.setAttribute("for", field.id);
    field.disabled = unused[path] ?? path.startsWith(isBell() ? "options/" : "bell_options/");
    if (path === "table_size" && isBell()) field.max = "5";
    if (path === "mode" && isBell()) {
      for (const option of all("option:not([value=''])", field))
        option.textContent = t(`setting.bell.${option.getAttribute("value")}`);
    }
    const idle = path === "advance" ? league && index === every.length - 1 : path === "table_size" && unused.advance;
    wrapper.hidden = field.disabled || Boolean(idle);
    if (path === "advance" || path === "kind") field.dataset.rule = t(`stage.${path}.rule`);
    if (path === "table_size") field.placeholder = "4";
    if (path === "advance" && label && !league) label.textContent = t("stage.advance.each");
  }
  find("legend", box).textContent = t("stage.number", { n: index + 1 });
  find("[data-about]", box).textContent = t(`stage.${stage.kind}.about`);
  find("[data-remove-stage]", box).hidden = every.length === 1;
  return box;
}

/** @param {Stage[]} given */
export function drawStages(given) {
  list.replaceChildren(...given.map(fieldsOf));
  find("[data-add-stage]").hidden = given.length >= MOST;
}

/**
 * One stage in a sentence.
 * @param {Stage} stage
 * @param {number} index
 * @param {Stage[]} every
 */
export function describe(stage, index, every) {
  const { kind, rounds, advance, round_minutes: minutes } = stage;
  return [
    t(kind === "single_table" && index > 0 ? "stage.final" : `stage.${kind}`),
    rounds && t("stage.n_rounds", { n: rounds }),
    !isBell() && t("stage.n_sets", { n: stage.options?.sets ?? 5 }),
    minutes && t("stage.n_minutes", { n: minutes }),
    advance && isLeague(stage) && index < every.length - 1 && t("stage.n_advance", { n: advance }),
    advance && kind === "knockout" && t("stage.n_advance.each", { n: advance }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Stage[]} given
 * @param {number} focused The stage whose kind gets the focus.
 */
function edit(given, focused) {
  drawStages(given);
  find(`[name="stages/${focused}/kind"]`).focus();
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

const indexOf = (/** @type {Element} */ inside) => [...list.children].findIndex((box) => box.contains(inside));

on("click", "[data-add-stage]", () => {
  const given = stages();
  // A stage that decides the winner has to stay the last.
  const at = given.every(isLeague) ? given.length : given.length - 1;
  edit(given.toSpliced(at, 0, at === given.length ? { kind: "knockout" } : { kind: "swiss", rounds: 3 }), at);
});
on("click", "[data-remove-stage]", (button) => edit(stages().toSpliced(indexOf(button), 1), 0));
on("change", "#stages [name$='/kind']", (select) => {
  const [given, index] = [stages(), indexOf(select)];
  const stage = /** @type {Stage} */ (given[index]);
  // `advance` counts the whole field in a league, but each table in a knockout.
  if (isLeague(stage) !== (stage.rounds !== undefined)) Object.assign(stage, { rounds: 3, advance: undefined });
  edit(given, index);
});

// The editor shows the stages that are saved, until the reader edits it.
const drawSaved = () => drawStages(JSON.parse(find("#stage").dataset.stages ?? "[]"));
let [isEdited, drawn] = [false, find("#stage").dataset.stages];
on("input", "#stages", () => (isEdited = true));
list.closest("form")?.addEventListener("reset", () => {
  isEdited = false;
  // The fields are emptied after this event.
  queueMicrotask(drawSaved);
});
document.addEventListener("refreshed", () => {
  if (!isEdited && drawn !== find("#stage").dataset.stages) drawSaved();
  drawn = find("#stage").dataset.stages;
});
drawSaved();
