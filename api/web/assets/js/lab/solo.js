// The solo opponent. The server draws the session; this keeps the turn's buys until the turn ends.

import { api, Problem } from "../api.js";
import { all, find, h, on } from "../dom.js";
import { onSubmit } from "../forms.js";
import { refresh } from "../regions.js";
import { recall, remember } from "../storage.js";
import { t } from "../text.js";
import { cardName, removable } from "./catalogue.js";

const KEY = `herald.buys.${find("#session").dataset.route}`;
const turn = () => Number(find("#session").dataset.turn);

/** They belong to one turn, which may have ended in another tab. @type {string[]} */
let buys = [];

/** @param {string[]} cards */
function setBuys(cards, ofTurn = turn()) {
  remember(KEY, cards.length > 0 ? { turn: ofTurn, cards } : null);
  drawBuys();
}

const copies = (/** @type {HTMLElement} */ pile) => buys.filter((card) => card === pile.dataset.buy).length;

function drawBuys() {
  const basket = document.querySelector("#basket");
  const kept = recall(KEY);
  buys = basket && kept?.turn === turn() ? kept.cards : [];
  const tags = all("[data-buy]").flatMap((pile) => {
    const count = copies(pile);
    pile.dataset.bought = count > 0 ? `+${count}` : "";
    if (count === 0) return [];
    const name = find(".pile-name", pile).textContent;
    return removable(count > 1 ? `${name} × ${count}` : `${name}`, () => {
      setBuys(buys.filter((_, index) => index !== buys.indexOf(pile.dataset.buy ?? "")));
      pile.focus({ preventScroll: true });
    });
  });
  basket?.replaceChildren(...(tags.length > 0 ? tags : [h("li", { class: "hint" }, t("solo.basket.empty"))]));
}

/**
 * @param {string} route
 * @param {Record<string, any>} body
 * @param {number} [version] If the page has not been drawn again since the last move.
 */
async function send(route, body, version) {
  const { dataset } = find("#session");
  try {
    return await api("POST", `${dataset.route}/${route}`, body, { ifMatch: version ?? dataset.version });
  } catch (error) {
    // The session went on elsewhere, such as in another tab.
    if (error instanceof Problem && error.code === "precondition_failed") await refresh();
    throw error;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {string} undone What was just taken back, in words.
 */
async function showNews(form, undone = "") {
  form.reset();
  await refresh();
  find("#undone").textContent = undone;
  find("#news").scrollIntoView({ block: "nearest" });
}

on("click", "[data-buy]", (pile) => {
  if (copies(pile) < Number(pile.dataset.left)) setBuys([...buys, pile.dataset.buy ?? ""]);
});

onSubmit("#end-turn", async ({ defences }, form) => {
  await send("moves", { type: "end_turn", buys, defence: defences?.[0] });
  remember(KEY, null);
  await showNews(form);
});

onSubmit("#undo", async (_, form) => {
  const { turn, command } = JSON.parse(form.dataset.last ?? "");
  await send("undo", {});
  if (command.type === "end_turn") setBuys(command.buys, turn);
  const cards = [command.card ?? command.cards ?? []].flat().map(cardName).join(", ");
  await showNews(form, t(`solo.undone.${command.type}`, { n: command.points ?? turn, cards }));
});

onSubmit("[data-move]", async ({ trash, ...body }, form) => {
  const answer = await send(form.dataset.move ?? "", body);
  if (answer.playtest) return location.assign(`/lab/games/${answer.playtest.id}`);
  try {
    if (trash) await send("moves", { type: "trash", cards: [body.card] }, answer.version);
  } finally {
    await showNews(form);
  }
});

document.addEventListener("refreshed", drawBuys);
drawBuys();
