// Editing one entrant.

import { api } from "../api.js";
import { finish, onSubmit } from "../forms.js";
import "./passes.js";

onSubmit("#edit-entrant", async (body, form) => {
  await api("PATCH", form.dataset.path ?? "", { keep_apart: [], ...body });
  await finish(form);
});
