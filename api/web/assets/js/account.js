// Signing up and in, and resetting a lost password.

import { api } from "./api.js";
import { find } from "./dom.js";
import { onSubmit } from "./forms.js";
import { reveal } from "./notify.js";

function goOn() {
  // `next` is anyone's to write, so it may lead only to this site.
  const next = new URLSearchParams(location.search).get("next") ?? "";
  location.assign(location.origin + (next.startsWith("/") ? next : "/events"));
}

/** @param {{recovery_code: string}} answer */
function showCode({ recovery_code }) {
  reveal(recovery_code);
  return new Promise((resolve) => find("#revealed").addEventListener("close", resolve, { once: true }));
}

onSubmit("#sign-in", async (credentials) => {
  await api("POST", "/v1/sessions", credentials);
  goOn();
});

onSubmit("#sign-up", async (credentials) => {
  await api("POST", "/v1/accounts", credentials);
  await api("POST", "/v1/sessions", credentials);
  // The account stands without a code, and its page offers one.
  await api("POST", "/v1/accounts/me/recovery-code", { password: credentials.password }).then(showCode, () => {});
  goOn();
});

onSubmit("#recover", async (body) => {
  // Sent again, a code that has just worked would be called wrong.
  await showCode(await api("POST", "/v1/accounts/recovery", body, { tries: 1 }));
  await api("POST", "/v1/sessions", { username: body.username, password: body.new_password });
  goOn();
});
