// New seat tokens, each shown once as a card with a QR code.

import { api } from "../api.js";
import { find } from "../dom.js";
import { onSubmit } from "../forms.js";

onSubmit("[data-passes]", async (body, { dataset: { passes: event } }) => {
  const { entrants } = await api("POST", `/v1/tournaments/${event}/seat-tokens`, body);
  const list = find("#pass-list");
  list.replaceChildren();
  for (const { seat_token: token } of entrants) {
    const card = await api("GET", `/events/${event}/pass`, undefined, { token });
    list.append(find(".slip", new DOMParser().parseFromString(card, "text/html")));
  }
});
