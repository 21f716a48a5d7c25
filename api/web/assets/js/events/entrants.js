// The list of an event's entrants, and adding to it.

import { api } from "../api.js";
import { find } from "../dom.js";
import { finish, onSubmit } from "../forms.js";
import { toast } from "../notify.js";
import { markField, showProblem } from "../problems.js";
import { t } from "../text.js";
import { onPause, readList } from "./list.js";
import "./filter.js";

onPause("#add-entrants", (form) => readList(form).catch((error) => showProblem(error, form)));
onSubmit("#add-entrants", async (_, form) => {
  const entrants = await readList(form);
  if (entrants.length === 0) return markField(find("textarea", form), t("error.missing_field"));
  await api("POST", form.dataset.path ?? "", { entrants });
  await finish(form);
  if (form.isConnected) await readList(form);
  toast(t("entrants.added", { n: entrants.length }));
});
