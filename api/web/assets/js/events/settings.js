// An event's settings and staff.

import { api, Problem } from "../api.js";
import { find } from "../dom.js";
import { finish, onSubmit } from "../forms.js";
import { toast } from "../notify.js";
import { markField } from "../problems.js";
import { refresh } from "../regions.js";
import { t } from "../text.js";
import "./stages.js";

onSubmit("[data-settings]", async (body, form) => {
  if (form.id === "scoring") {
    // A blank leaves a hole: no tie-break there, and no points for that place.
    const { points_by_place: points, bye_points, tie_breaks = [] } = body.scoring ?? {};
    const points_by_place = points && Array.from(points, (given) => given ?? 0);
    body.scoring = { points_by_place, bye_points, tie_breaks: tie_breaks.filter(Boolean) };
  }
  await api("PATCH", form.dataset.settings ?? "", body);
  await refresh();
  toast(t("common.saved"));
});

onSubmit("#add-staff", async ({ username, role }, form) => {
  try {
    await api("PUT", `${form.dataset.path}/${encodeURIComponent(username.trim())}`, { role });
  } catch (error) {
    if (!(error instanceof Problem && error.status === 404)) throw error;
    return markField(find("[name=username]", form), t("staff.unknown"));
  }
  await finish(form);
});
