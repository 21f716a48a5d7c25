// The solo opponent. The server draws the session; this keeps the turn's buys until the turn ends.

import { api, Problem } from "../api.js";
import { all, find, h, on } from "../dom.js";
import { onSubmit } from "../forms.js";
import { refresh } from "../regions.js";
import { t } from "../text.js";
import { removable } from "./catalogue.js";

/** @type {string[]} */
let buys = [];

const copies = (/** @type {HTMLElement} */ pile) => buys.filter((card) => card === pile.dataset.buy).length;

function drawBuys() {
  const basket = document.querySelector("#basket");
  if (!basket) buys = [];
  const tags = all("[data-buy]").flatMap((pile) => {
    const count = copies(pile);
    pile.dataset.bought = count > 0 ? `+${count}` : "";
    if (count === 0) return [];
    const name = find(".pile-name", pile).textContent;
    return removable(count > 1 ? `${name} × ${count}` : `${name}`, () => {
      buys.splice(buys.indexOf(pile.dataset.buy ?? ""), 1);
      drawBuys();
      pile.focus({ preventScroll: true });
    });
  });
  basket?.replaceChildren(...(tags.length > 0 ? tags : [h("li", { class: "hint" }, t("solo.basket.empty"))]));
}

/**
 * @param {string} route
 * @param {Record<string, any>} body
 */
async function send(route, body) {
  const { dataset } = find("#session");
  try {
    return await api("POST", `${dataset.route}/${route}`, body, { ifMatch: dataset.version });
  } catch (error) {
    // The session went on elsewhere, such as in another tab.
    if (error instanceof Problem && error.code === "precondition_failed") await refresh();
    throw error;
  }
}

/** @param {HTMLFormElement} form */
async function showNews(form) {
  form.reset();
  await refresh();
  find("#news").scrollIntoView({ block: "nearest" });
}

on("click", "[data-buy]", (pile) => {
  if (copies(pile) < Number(pile.dataset.left)) buys.push(pile.dataset.buy ?? "");
  drawBuys();
});

// The first click of a double click is answered before the second comes, which would end another turn.
on("click", "#end-turn > button", (_, event) => event.detail > 1 && event.preventDefault());

onSubmit("#end-turn", async ({ defences }, form) => {
  await send("moves", { type: "end_turn", buys, defence: defences?.[0] });
  buys = [];
  await showNews(form);
});

onSubmit("[data-move]", async (body, form) => {
  const answer = await send(form.dataset.move ?? "", body);
  if (answer.playtest) location.assign(`/lab/games/${answer.playtest.id}`);
  else await showNews(form);
});

document.addEventListener("refreshed", drawBuys);
drawBuys();
