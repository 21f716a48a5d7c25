// Making and changing a webhook, and keeping its delivery log fresh.

import { api } from "./api.js";
import { all, on } from "./dom.js";
import { finish, onSubmit } from "./forms.js";
import { toast } from "./notify.js";
import { refresh } from "./regions.js";
import { t } from "./text.js";

const source = document.querySelector("#source");

/** A tournament and a study have different events. */
function offerTypes() {
  if (!(source instanceof HTMLSelectElement)) return;
  for (const types of /** @type {HTMLFieldSetElement[]} */ (all("[data-kind]"))) {
    types.disabled = !source.value.startsWith(`${types.dataset.kind} `);
    types.hidden = types.disabled;
  }
}

offerTypes();
on("change", "#source", offerTypes);

onSubmit("#new-hook", async ({ source, ...hook }, form) => {
  const [kind, id] = source.split(" ");
  await finish(form, await api("POST", "/v1/webhooks", { ...hook, [`${kind}_id`]: id }));
  offerTypes();
});

onSubmit("#hook", async (hook, form) => {
  await api("PATCH", form.dataset.route ?? "", { event_types: [], ...hook });
  toast(t("common.saved"));
});

setInterval(() => {
  // A refresh that fails is made up for by the next.
  if (!document.hidden && document.querySelector("[data-status=pending]")) refresh().catch(() => {});
}, 1500);
