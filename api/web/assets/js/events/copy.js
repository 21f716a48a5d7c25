// Making an event as a copy of another.

import { api } from "../api.js";
import { finish, onSubmit } from "../forms.js";
import { startIn } from "./occasion.js";

onSubmit("#copy", async (body, form) => {
  const copy = await api("POST", "/v1/tournaments", { ...body, ...startIn(form) });
  // A copy takes over what it is not given, so what the reader has emptied is cleared afterwards.
  const emptied = ["venue", "description"].filter((name) => body[name] === null && copy[name]);
  if (emptied.length > 0) {
    await api("PATCH", `/v1/tournaments/${copy.id}`, Object.fromEntries(emptied.map((name) => [name, null])));
  }
  await finish(form, copy);
});
