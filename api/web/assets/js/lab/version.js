// Changing a rule version, and trying or keeping the result.

import { api, Problem } from "../api.js";
import { find } from "../dom.js";
import { bodyOf, onSubmit } from "../forms.js";
import { toast } from "../notify.js";
import { clearProblems, showProblem } from "../problems.js";
import { t } from "../text.js";
import { editEffects } from "./effects.js";
import { offer } from "./picker.js";
import { compare } from "./simulation.js";

const MAPS = ["pile_sizes", "interactive", "opponent_plays", "you_play"];

const editor = /** @type {HTMLFormElement} */ (find("#rules"));
let saved = JSON.parse(editor.dataset.version ?? "");
const { opponent_plays, you_play } = structuredClone(saved.rules);
editEffects("opponent_plays", opponent_plays);
editEffects("you_play", you_play);
offer(find("[data-picker]:has([name=pile_sizes])"), ["Estate", "Duchy", "Province", "Curse"]);

/**
 * The rules as they stand on the page, as changes to the saved ones.
 * @returns {Record<string, any>}
 */
function changes() {
  const { faces, roll_again_on = [], interactive, harmless, ...plain } = bodyOf(editor);
  const facesFor = (/** @type {string} */ draw) => [1, 2, 3, 4, 5, 6].filter((face) => faces[face - 1] === draw);
  const marked = (/** @type {string[]} */ cards, /** @type {boolean} */ mark) => cards.map((card) => [card, mark]);
  /** @type {Record<string, any>} */
  const rules = {
    ...plain,
    candidate_on: facesFor("candidate"),
    forced_on: facesFor("forced"),
    roll_again_on: roll_again_on.map(Number),
    interactive: Object.fromEntries([...marked(interactive, true), ...marked(harmless, false)]),
    opponent_plays,
    you_play,
  };
  for (const map of MAPS) {
    const removals = Object.fromEntries(Object.keys(saved.rules[map]).map((card) => [card, null]));
    rules[map] = { ...removals, ...rules[map] };
  }
  return rules;
}

let kept = JSON.stringify(changes());
const edited = () => JSON.stringify(changes()) !== kept;

/**
 * Handles a form that sends the rules. A fault in them is shown in the editor, not in that form.
 * @param {string} selector
 * @param {(body: Record<string, any>) => Promise<void>} send
 */
function withRules(selector, send) {
  onSubmit(selector, async (body) => {
    clearProblems(editor);
    if (!editor.reportValidity()) return;
    await send(body).catch((error) => {
      const pointer = error instanceof Problem && error.pointer?.replace(/^\/changes/, "");
      if (!pointer || !Object.hasOwn(saved.rules, pointer.split("/")[1])) throw error;
      showProblem(Object.assign(error, { pointer }), editor);
    });
  });
}

withRules("#simulate", async ({ kingdom }) => {
  const request = { rules: saved.name, kingdom: kingdom.length > 0 ? kingdom : undefined };
  const run = await api("POST", "/v1/dominion/simulations", { ...request, changes: changes() });
  const runs = [{ ...run, name: edited() ? t("version.changed") : saved.name }];
  if (edited() && [0, saved.rules.kingdom_piles].includes(kingdom.length)) {
    runs.unshift({
      ...(await api("POST", "/v1/dominion/simulations", { ...request, seed: run.seed })),
      name: saved.name,
    });
  }
  find("#figures").replaceChildren(...compare(runs));
  /** @type {HTMLDialogElement} */ (find("#simulation")).showModal();
});

withRules("#save", async () => {
  const route = `/v1/dominion/rules/${encodeURIComponent(saved.name)}`;
  saved = await api("PATCH", route, changes(), { ifMatch: saved.version });
  kept = JSON.stringify(changes());
  toast(t("common.saved"));
});

withRules("#copy", async ({ name }) => {
  const copy = await api("POST", "/v1/dominion/rules", {
    name,
    based_on: saved.name,
    changes: changes(),
    unused_name: true,
  });
  kept = JSON.stringify(changes());
  location.assign(`/lab/versions/${encodeURIComponent(copy.name)}`);
});

addEventListener("beforeunload", (event) => edited() && event.preventDefault());
