// Signing up and in.

import { api } from "./api.js";
import { onSubmit } from "./forms.js";

/** @param {Record<string, any>} credentials */
async function signIn(credentials) {
  await api("POST", "/v1/sessions", credentials);
  // `next` is anyone's to write, so it may lead only to this site.
  const next = new URLSearchParams(location.search).get("next") ?? "";
  location.assign(location.origin + (next.startsWith("/") ? next : "/events"));
}

onSubmit("#sign-in", signIn);
onSubmit("#sign-up", async (credentials) => {
  await api("POST", "/v1/accounts", credentials);
  await signIn(credentials);
});
