// Adds the games that only this browser knows of to an account's list.

import { all, find, h } from "../dom.js";
import { localizeTimes, t } from "../text.js";
import { forgetVisit, PLACES, visits } from "./device.js";

const listed = () => all("[data-game]").map(({ dataset }) => dataset.game ?? "");
const owned = listed();
const { only } = find("#on-device").dataset;

const items = visits()
  .filter(({ id, game }) => !owned.includes(id) && game === (only ?? game))
  .map(({ id, game, names, at }) =>
    h(
      "li",
      {},
      h("a", { class: "name", href: `${PLACES[game]}/${id}` }, names.join(" · ")),
      h("span", { class: "hint" }, h("time", { datetime: at, "data-style": "both" })),
      h("div", { class: "row" }, h("span", { class: "badge" }, t(`game.${game}`))),
    ),
  );

if (items.length > 0) {
  find("#on-device ul").append(...items);
  find("#on-device").hidden = false;
  document.querySelector("#no-games")?.remove();
  localizeTimes(document);
}

// The list is drawn again only after a deletion.
document.addEventListener("refreshed", () => owned.filter((id) => !listed().includes(id)).forEach(forgetVisit));
