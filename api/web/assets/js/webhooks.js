// Making a webhook, and keeping its delivery log fresh.

import { api } from "./api.js";
import { all, on } from "./dom.js";
import { finish, onSubmit } from "./forms.js";
import { refresh } from "./regions.js";

const source = document.querySelector("#source");

/** Each kind of source has its own events. */
function offerTypes() {
  if (!(source instanceof HTMLSelectElement)) return;
  for (const types of /** @type {HTMLFieldSetElement[]} */ (all("[data-kinds]"))) {
    types.disabled = !types.dataset.kinds?.split(" ").some((kind) => source.value.startsWith(kind));
    types.hidden = types.disabled;
  }
}

offerTypes();
on("change", "#source", offerTypes);

onSubmit("#new-hook", async ({ source, ...hook }, form) => {
  const [kind, id] = source.split(" ");
  const covered = id ? { [`${kind}_id`]: id } : { account: true };
  await finish(form, await api("POST", "/v1/webhooks", { ...hook, ...covered }));
  offerTypes();
});

setInterval(() => {
  // A refresh that fails is made up for by the next.
  if (!document.hidden && document.querySelector("[data-status=pending]")) refresh().catch(() => {});
}, 1500);
