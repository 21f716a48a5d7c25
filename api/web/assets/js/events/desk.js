// The organizer's desk. A previewed draw and its swaps live in the address, and the server draws them.

import { api } from "../api.js";
import { all, find, on } from "../dom.js";
import { finish, onSubmit } from "../forms.js";
import { showProblem } from "../problems.js";
import { refresh } from "../regions.js";
import "./clock.js";

/** @type {string | undefined} */
let picked;

function paint() {
  for (const button of all("[data-move]")) button.ariaPressed = String(button.dataset.move === picked);
}

/** @param {(draw: URLSearchParams) => Record<string, string> | null} change Gives the new draw; `null` is the first. */
async function redraw(change) {
  const round = find("#preview").dataset.round ?? "";
  const query = new URLSearchParams(location.search);
  const draw = change(query.get("of") === round ? query : new URLSearchParams());
  history.replaceState(null, "", draw ? `?${new URLSearchParams({ ...draw, of: round })}` : location.pathname);
  picked = undefined;
  // Until the new draw shows, the button would start the old one.
  const start = find("#preview form");
  start.ariaBusy = "true";
  await refresh().catch(showProblem);
  start.ariaBusy = null;
}

on("click", "[data-move]", async ({ dataset: { move } }) => {
  if (picked && picked !== move) {
    const pair = [picked, move];
    await redraw((draw) => ({ ...Object.fromEntries(draw), swaps: [...draw.getAll("swaps"), ...pair].join(".") }));
    document.getElementById(`move-${move}`)?.focus();
  } else {
    picked = picked ? undefined : move;
    paint();
  }
});
on("click", "[data-draw=again]", () => redraw(() => ({ seed: String(crypto.getRandomValues(new Uint32Array(1))[0]) })));
on("click", "[data-draw=reset]", () => redraw(() => null));
document.addEventListener("refreshed", paint);

onSubmit("[data-abandon]", async ({ table, reason }, form) => {
  await api("POST", `${form.dataset.abandon}/tables/${table}/abandon`, { reason });
  await finish(form);
});

onSubmit("#take-over", async (_, form) => {
  await api("PATCH", form.dataset.path ?? "", { autopilot: null });
  await finish(form);
});
