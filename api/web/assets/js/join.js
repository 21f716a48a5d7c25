// An invitation's code comes as `#code=…`, which no request carries. It has to outlast signing in.

import { api, Problem } from "./api.js";
import { find, h } from "./dom.js";
import { onSubmit } from "./forms.js";
import { explain } from "./problems.js";
import { t } from "./text.js";

const KEY = "herald.invitation";
/** @type {Record<string, string>} */
const PAGES = { tournament: "/events/ID", season: "/seasons/ID/events", study: "/lab?study_id=ID" };

onSubmit("#accept", async ({ code }) => {
  // The whole link may have been pasted.
  const { kind, id } = await api("POST", "/v1/invitations/acceptance", { code: code.replace(/.*#code=/, "") });
  sessionStorage.removeItem(KEY);
  location.assign(PAGES[kind]?.replace("ID", id) ?? "/");
});

async function showOffer() {
  const brought = new URLSearchParams(location.hash.slice(1)).get("code");
  if (brought) {
    sessionStorage.setItem(KEY, brought);
    history.replaceState(null, "", location.pathname);
  }
  const code = sessionStorage.getItem(KEY);
  if (!code) return;
  const field = document.querySelector("[name=code]");
  if (field instanceof HTMLInputElement) field.value = code;
  try {
    const { kind, name, role } = await api("POST", "/v1/invitations/lookup", { code });
    const title = t(kind === "study" ? `study.role.${role}` : `staff.${role}`);
    find("#offer").replaceChildren(
      h("h2", { class: "name" }, name),
      h("p", {}, h("span", { class: "badge good" }, title), " ", t(`invite.${kind === "study" ? kind : role}`)),
    );
    field?.closest(".field")?.setAttribute("hidden", "");
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.status === 422) sessionStorage.removeItem(KEY);
    find("#offer").replaceChildren(h("p", { class: "notice bad" }, explain(error)));
  }
}

addEventListener("hashchange", () => location.reload());
showOffer();
