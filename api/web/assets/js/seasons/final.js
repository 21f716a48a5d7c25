// Entering a season's best in an event.

import { api } from "../api.js";
import { onSubmit } from "../forms.js";

onSubmit("#final", async ({ event, ...qualifiers }) => {
  await api("POST", `/v1/tournaments/${event}/qualifiers`, qualifiers);
  location.assign(`/events/${event}/entrants`);
});
