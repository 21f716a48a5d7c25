// The door: one field finds someone on the list, or enters them.

import { api } from "../api.js";
import { all, find, on } from "../dom.js";
import { finish, onSubmit } from "../forms.js";
import { confirmed, toast } from "../notify.js";
import { refresh } from "../regions.js";
import { t } from "../text.js";
import { folded } from "./filter.js";

const walkIn = () => /** @type {HTMLFormElement} */ (find("#walk-in"));

// The Enter key only searches, since half a name is often enough to find someone.
let isEntering = false;
on("click", "[data-enter]", () => {
  isEntering = true;
  walkIn().requestSubmit();
  isEntering = false;
});

onSubmit("#walk-in", async ({ name }, form) => {
  if (!isEntering) return;
  const isListed = all("[data-name]").some((row) => folded(row.dataset.name ?? "") === folded(name));
  if (isListed && !(await confirmed(t("door.namesake", { name }), t("door.enter")))) return;
  const { entrants } = await api("POST", form.dataset.path ?? "", { entrants: [{ name, checked_in: true }] });
  form.reset();
  // Not awaited, or the form would ignore a press for the next person. The event's stream redraws the list too.
  refresh().catch(() => {});
  toast(t(entrants[0].status === "waiting" ? "door.waiting" : "door.entered", { name }));
});

onSubmit("[data-check-in]", async (_, form) => {
  // At once, since the next in the queue may be typed before the answer comes.
  walkIn().reset();
  const { name } = await api("POST", form.dataset.checkIn ?? "");
  await finish(form);
  toast(t("door.checked_in", { name }));
});

onSubmit("[data-undo]", async (_, form) => {
  await api("PATCH", form.dataset.undo ?? "", { checked_in: false });
  await finish(form);
});
