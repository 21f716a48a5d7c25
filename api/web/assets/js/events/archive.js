// Bringing in an event that was exported whole.

import { api } from "../api.js";
import { find } from "../dom.js";
import { onSubmit } from "../forms.js";

onSubmit("#archive-form", async (_, form) => {
  const file = /** @type {HTMLInputElement} */ (find("[type=file]", form)).files?.[0];
  location.assign(`/events/${(await api("POST", "/v1/tournaments/import", file)).id}`);
});
