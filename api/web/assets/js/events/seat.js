// Where one entrant sits. With their seat token the page also checks them in, and leads to their table.

import { api, isFinal, Problem } from "../api.js";
import { find, sleep } from "../dom.js";
import { onSubmit } from "../forms.js";
import { refresh } from "../regions.js";
import { keepToken, seatToken } from "../seats.js";
import { handOn } from "./links.js";
import { refreshOn } from "./news.js";
import "./clock.js";

const seat = find("#seat");
const event = seat.dataset.event ?? "";
const own = "own" in seat.dataset;
const token = own ? seatToken(event) : null;

/** The token has ended, or the entrant is gone. Loading the page afresh says which. */
function refused() {
  if (own) keepToken(event, null);
  location.reload();
}

/** @returns {Promise<void>} */
async function start() {
  if (own && !token) {
    find("#no-pass").hidden = false;
    return;
  }
  try {
    if (own) await refresh({ token });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return isFinal(error) ? refused() : sleep(3000).then(start);
  }
  const { entrant = "", after } = seat.dataset;
  refreshOn(event, () => true, { token, after, refused, entrant });
  // Other tables' results move the standings, which can wait.
  setInterval(() => document.hidden || refresh({ token }).catch(() => {}), 60_000);
}

handOn(token);
// A new pass opened in the same tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
onSubmit("form[data-own]", async (body, form) => {
  await api("POST", form.dataset.own ?? "", body, { token });
  await refresh({ token });
});
start();
