// An event's settings.

import { api } from "../api.js";
import { bodyOf, changesIn, finish, onLatest, onSubmit } from "../forms.js";
import { autopilotIn, startIn } from "./occasion.js";
import "./stages.js";

/** @param {HTMLFormElement} form */
function changedSettings(form) {
  const body = changesIn(form);
  if (form.id === "autopilot") return { autopilot: autopilotIn(bodyOf(form)) };
  if ("starts_at" in body || "time_zone" in body) return { ...body, ...startIn(form) };
  if (!body.scoring) return body;
  // A blank leaves a hole: no tie-break there, and no points for that place.
  const { points_by_place: points, bye_points, tie_breaks = [] } = body.scoring;
  const points_by_place = points && Array.from(points, (given) => given ?? 0);
  return { scoring: { points_by_place, bye_points, tie_breaks: tie_breaks.filter(Boolean) } };
}

// A setting with parts is replaced whole, so the parts that were left alone have to be the latest.
onSubmit("[data-settings]", async (_, form) => {
  await onLatest(form, (ifMatch) => api("PATCH", form.dataset.settings ?? "", changedSettings(form), { ifMatch }));
  await finish(form);
});
