// A new event. Herald's suggested format follows the list and the time at hand, until the organizer edits it.

import { api } from "../api.js";
import { find, h, on } from "../dom.js";
import { bodyOf, onSubmit } from "../forms.js";
import { clearProblems, showProblem } from "../problems.js";
import { language, t } from "../text.js";
import { onPause, readList } from "./list.js";
import { describe, drawStages, stages } from "./stages.js";

/** @type {HTMLFormElement} */
const form = find("#new-event");
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`, form));

let edited = false;
let listed = 0;
/** Updates take turns, so that the last one to finish saw the form as it is now. */
let turn = Promise.resolve();

async function update() {
  const entrants = await readList(form);
  if (entrants.length !== listed && entrants.length > 1) field("players").value = String(entrants.length);
  listed = entrants.length;
  let needs = "";
  if (!edited && field("players").validity.valid && field("minutes").validity.valid) {
    const { players, minutes, room } = bodyOf(form);
    const suggestion = await api("POST", "/v1/tournament-formats", { players, minutes, room });
    if (!edited && JSON.stringify(suggestion.stages) !== form.dataset.suggested) drawStages(suggestion.stages);
    form.dataset.suggested = JSON.stringify(suggestion.stages);
    needs = t("new.needs", suggestion) + (suggestion.byes ? ` ${t("new.byes", suggestion)}` : "");
  }
  find("#format-title").textContent = t(edited ? "new.own_format" : "new.suggested");
  find("#format").replaceChildren(...stages().map((...stage) => h("li", {}, describe(...stage))));
  find("#format-needs").textContent = needs;
  find("#suggest").hidden = !edited;
}

function updated() {
  turn = turn.then(update, update);
  return turn;
}

const preview = () =>
  updated().catch((error) => {
    clearProblems(form);
    showProblem(error, form);
  });

on("input", "#stages", () => {
  edited = true;
});
on("click", "#suggest", () => {
  edited = false;
  form.dataset.suggested = "";
  preview();
});
onPause("#new-event", preview);
onSubmit("#new-event", async () => {
  await updated();
  const { players: _players, minutes: _minutes, ...settings } = bodyOf(form);
  const entrants = await readList(form);
  const { id } = await api("POST", "/v1/tournaments", { ...settings, entrants });
  location.assign(`/events/${id}${entrants.length < 2 || settings.entry.check_in ? "/entrants" : ""}`);
});

field("name").value ||= t("new.name", {
  date: new Date().toLocaleDateString(language, { month: "long", day: "numeric" }),
});
preview();
