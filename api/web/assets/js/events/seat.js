// Where one entrant sits. With their seat token the page also checks them in, and leads to their table.

import { api } from "../api.js";
import { find } from "../dom.js";
import { onSubmit } from "../forms.js";
import { offerPass } from "../own-pass.js";
import { refresh } from "../regions.js";
import { openLink, takeSeat } from "../seats.js";
import { handOn } from "./links.js";
import { refreshOn } from "./news.js";
import "./clock.js";

const seat = find("#seat");
const event = seat.dataset.event ?? "";
const own = "own" in seat.dataset;

if (own) await openLink(event);
const token = own ? await takeSeat(event) : null;

if (token) {
  handOn(token);
  offerPass(location.pathname, token);
}
if (seat.dataset.entrant) {
  const { entrant, after } = seat.dataset;
  // The token has ended, or the entrant is gone. Loading the page afresh says which.
  refreshOn(event, () => true, { token, after, entrant, refused: () => location.reload() });
  // Other tables' results move the standings, which can wait.
  setInterval(() => document.hidden || refresh({ token }).catch(() => {}), 60_000);
} else {
  find("#no-pass").hidden = false;
}

onSubmit("form[data-own]", async (body, form) => {
  await api("POST", form.dataset.own ?? "", body, { token });
  await refresh({ token });
});
