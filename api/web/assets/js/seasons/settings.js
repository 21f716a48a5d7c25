// What a season's new events start from.

import { api, Problem } from "../api.js";
import { find, on } from "../dom.js";
import "../events/occasion.js";
import { drawStages, stages } from "../events/stages.js";
import { bodyOf, changesIn, finish, onLatest, onSubmit } from "../forms.js";

/** @type {HTMLFormElement} */
const form = find("#defaults");

function adapt() {
  const { game, has_format } = bodyOf(form);
  find("#format").hidden = !has_format;
  if (find("#stages").dataset.game === game) return;
  find("#stages").dataset.game = game;
  drawStages(stages());
}
on("change", "#defaults", adapt);
document.addEventListener("refreshed", adapt);
adapt();

/** They are replaced whole, so what the form does not show, or the reader has left alone, is sent as it is saved. */
function defaults() {
  const [shown, saved] = [bodyOf(form), JSON.parse(form.dataset.saved ?? "{}")];
  const { has_format: _, ...merged } = { ...shown, ...saved, ...changesIn(form) };
  merged.stages = shown.has_format ? shown.stages : undefined;
  if (merged.mode !== "online") merged.autopilot = undefined;
  return merged;
}

onSubmit("#defaults", async () => {
  try {
    await onLatest(form, (ifMatch) => api("PATCH", form.dataset.path ?? "", { defaults: defaults() }, { ifMatch }));
  } catch (error) {
    // The fields are named as an event's are.
    if (error instanceof Problem) error.pointer = error.pointer?.replace("/defaults", "");
    throw error;
  }
  await finish(form);
  adapt();
});
