// A new event. Herald's suggested format follows the list and the time at hand, until the organizer edits it.

import { api } from "../api.js";
import { all, find, h, on } from "../dom.js";
import { bodyOf, onSubmit } from "../forms.js";
import { clearProblems, showProblem } from "../problems.js";
import { language, t } from "../text.js";
import { onPause, readList } from "./list.js";
import { autopilotIn, startIn } from "./occasion.js";
import { describe, drawStages, stages } from "./stages.js";

/** @type {HTMLFormElement} */
const form = find("#new-event");
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (find(`[name="${name}"]`, form));

/** A season may have given the format. */
let edited = stages().length > 0;
let listed = 0;
/** Updates take turns, so that the last one to finish saw the form as it is now. */
let turn = Promise.resolve();

async function update() {
  const entrants = await readList(form);
  if (entrants.length !== listed && entrants.length > 1) field("players").value = String(entrants.length);
  listed = entrants.length;
  let needs = "";
  if (!edited && field("players").validity.valid && field("minutes").validity.valid) {
    const { players, minutes, room, game } = bodyOf(form);
    const suggestion = await api("POST", "/v1/tournament-formats", { players, minutes, room, game });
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

/** @param {unknown} game */
function stockName(game) {
  const date = new Date().toLocaleDateString(language, { month: "long", day: "numeric" });
  return t("new.name", { game: t(`game.${game}`), date });
}

/** Shows what the chosen game and mode have. */
function adapt() {
  const { game, mode } = bodyOf(form);
  const online = /** @type {HTMLFieldSetElement} */ (find("#online"));
  online.hidden = online.disabled = mode !== "online";
  find("#move-limit").hidden = game === "bell";
  if (mode === "online") find("#when").setAttribute("open", "");
  if (find("#stages").dataset.game === game) return;
  if (field("name").value === stockName(find("#stages").dataset.game)) field("name").value = stockName(game);
  find("#stages").dataset.game = game;
  drawStages(stages());
  for (const radio of all("[name=mode]", form)) {
    const key = `setting.${game === "bell" ? "bell" : "mode"}.${radio.getAttribute("value")}`;
    radio.nextElementSibling?.replaceChildren(`${t(key)} `, h("small", { class: "hint" }, t(`${key}.hint`)));
  }
}
on("change", "[name=game], [name=mode]", adapt);
// An event that starts by itself has to know who is there.
on("change", "[name=starts_at], [name=runs_itself], [name=mode]", () => {
  const { starts_at, runs_itself } = bodyOf(form);
  if (starts_at && runs_itself) field("entry/check_in").checked = true;
});
onPause("#new-event", preview);
onSubmit("#new-event", async () => {
  await updated();
  const body = bodyOf(form);
  const { players: _players, minutes: _minutes, runs_itself: _runs, move_seconds, ...settings } = body;
  Object.assign(settings, startIn(form), { autopilot: autopilotIn(body) });
  if (settings.game === "rebellion") {
    for (const stage of settings.stages ?? []) stage.options = { move_seconds, ...stage.options };
  }
  const entrants = await readList(form);
  const { id } = await api("POST", "/v1/tournaments", { ...settings, entrants });
  location.assign(`/events/${id}${entrants.length < 2 || settings.entry.check_in ? "/entrants" : ""}`);
});

field("name").value ||= stockName(field("game").value);
adapt();
preview();
