// Adding someone to a staff by their username.

import { api, Problem } from "./api.js";
import { find } from "./dom.js";
import { finish, onSubmit } from "./forms.js";
import { markField } from "./problems.js";
import { t } from "./text.js";

onSubmit("#add-staff", async ({ username, role }, form) => {
  try {
    await api("PUT", `${form.dataset.path}/${encodeURIComponent(username.trim())}`, { role });
  } catch (error) {
    if (!(error instanceof Problem && error.status === 404)) throw error;
    return markField(find("[name=username]", form), t("staff.unknown"));
  }
  await finish(form);
});
