// Chooses a kingdom, and tries a buy list on it beside the one that makes par.

import "./picker.js";
import "./progress.js";
import { api, Problem } from "../api.js";
import { find, h, on } from "../dom.js";
import { onSubmit } from "../forms.js";
import { language, t } from "../text.js";
import { show } from "./buy-list.js";
import { cardName, warningText } from "./catalogue.js";
import { lineChart, percent, table } from "./simulation.js";

/** @typedef {Record<string, any>} Run */

const GAMES = 5000;

/** @type {Record<string, (run: Run) => string>} */
const FIGURES = {
  pace: (run) => run.points_per_turn.toFixed(2),
  score: (run) => run.score.mean.toFixed(1),
  turns: (run) => run.turns.mean.toFixed(1),
  ended_on_piles: (run) => percent(run.endings.piles / run.games),
  provinces_lost: (run) => run.provinces_lost.toFixed(2),
  attacks_suffered: (run) => run.attacks_suffered.toFixed(1),
};

const parStrategy = () => JSON.parse(find("#par").dataset.strategy ?? "null");

onSubmit("#choose", async ({ rules, kingdom }, form) => {
  const size = (await api("GET", `/v1/dominion/rules/${encodeURIComponent(rules)}`)).rules.kingdom_piles;
  if (kingdom.length < size) {
    kingdom = await api("POST", "/v1/dominion/kingdoms", { size, include: kingdom }).then(
      (drawn) => drawn.kingdom,
      (error) => {
        if (error instanceof Problem && error.pointer === "/include") error.pointer = "/kingdom";
        throw error;
      },
    );
  }
  if ("search" in form.dataset) await api("POST", "/v1/dominion/pars", { rules, kingdom });
  location.assign(`/lab/par?${new URLSearchParams({ rules, kingdom: kingdom.join(",") })}`);
});

/**
 * The share of games that had each value, with the gaps filled in.
 * @param {Run} run
 * @param {string} name
 */
function spread(run, name) {
  const { min, max, histogram } = run[name];
  const games = new Map(histogram.map((/** @type {Run} */ bar) => [bar.value, bar.games]));
  const values = Array.from({ length: max - min + 3 }, (_, index) => min - 1 + index);
  return values.map((value) => [value, (100 * (games.get(value) ?? 0)) / run.games]);
}

/** @param {Run[]} runs The reader's is the last. */
function results(runs) {
  const own = runs[runs.length - 1];
  const cards = [...new Set(runs.flatMap((run) => Object.keys(run.deck)))];
  const turn = (/** @type {Run} */ { messages }) =>
    h("li", {}, messages.map((/** @type {Run} */ said) => said[language]).join(" "));
  const plot = (/** @type {string} */ name) =>
    lineChart(
      t(`par.plot.${name}`),
      runs.map((run) => spread(run, name)),
    );
  const par = runs.length > 1 && runs[0].points_per_turn;
  return [
    h("h2", {}, t("par.result")),
    ...own.warnings.map((/** @type {any} */ warning) => h("p", { class: "notice warn name" }, warningText(warning))),
    h("p", {}, h("b", {}, par > 0 && t("par.share", { share: percent(own.points_per_turn / par) }))),
    table(
      runs,
      Object.entries(FIGURES).map(([name, figure]) => [t(`bots.figure.${name}`), figure]),
    ),
    h("div", { class: "grid" }, plot("score"), plot("turns")),
    h(
      "p",
      { class: "hint" },
      t("par.result.text", { n: own.games }),
      runs.length > 1 && ` ${t("version.legend", { solid: own.name, dashed: runs[0].name })}`,
    ),
    h(
      "details",
      {},
      h("summary", {}, t("par.deck")),
      table(
        runs,
        cards.map((card) => [cardName(card), (run) => (run.deck[card] ?? 0).toFixed(1)]),
      ),
    ),
    h("details", {}, h("summary", {}, t("par.log")), h("ul", { class: "plain ruled" }, ...own.log.map(turn))),
  ];
}

onSubmit("#try", async ({ strategy = { buy: [] }, ...game }) => {
  const play = (/** @type {object} */ more) => api("POST", "/v1/dominion/bot-runs", { ...game, games: GAMES, ...more });
  const runs = [{ ...(await play({ strategy })), name: t("par.yours") }];
  const best = parStrategy();
  if (best) runs.unshift({ ...(await play({ strategy: best, seed: runs[0].seed })), name: t("par.theirs") });
  const place = find("#tried");
  place.replaceChildren(...results(runs));
  place.hidden = false;
  place.focus();
});

on("click", "[data-copy-list]", () => {
  show(parStrategy().buy);
  find("#try select, #try [data-add-entry]").focus();
});

if (document.querySelector("#try")) show(["Province", "Gold", "Silver"].map((card) => ({ card })));
