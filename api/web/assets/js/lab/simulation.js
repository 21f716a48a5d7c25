// Shows one simulation of a rule version, or two side by side.

import { h } from "../dom.js";
import { t } from "../text.js";
import { cardName } from "./catalogue.js";

/** @typedef {Record<string, any>} Run */

const [WIDTH, HEIGHT, LEFT, BOTTOM] = [300, 170, 34, 146];

export const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;

/** @type {Record<string, (run: Run) => string>} */
const FIGURES = {
  attack_rate: (run) => `${percent(run.attack_rate)} ± ${(196 * run.attack_rate_error).toFixed(1)}`,
  interaction_rate: (run) => percent(run.interaction_rate),
  mean_turns: (run) => run.turns.mean.toFixed(1),
  turns: (run) => t("lab.range", { low: run.turns.shortest, high: run.turns.longest }),
  ended_by_provinces: (run) => percent(run.ended_by_provinces),
  games: (run) => String(run.games),
};

/**
 * @param {Run[]} runs
 * @param {[string, (run: Run) => string][]} rows
 */
export function table(runs, rows) {
  const names = runs.map((run) => h("th", { class: "number wraps name" }, run.name));
  const lines = rows.map(([label, figure]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      ...runs.map((run) => h("td", { class: "number wraps" }, figure(run))),
    ),
  );
  return h("table", { class: "even" }, h("thead", {}, h("tr", {}, h("td"), ...names)), h("tbody", {}, ...lines));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** From 0 or below to the greatest of the values or just beyond, in a few round steps. */
function ticks(/** @type {number[]} */ values) {
  const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((step) => (high - low) / step <= 5) ?? 5000;
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * @param {string} title
 * @param {number[][][]} lines Each is a list of [x, y]. All but the last are dashed.
 */
export function lineChart(title, lines) {
  const [across, up] = [0, 1].map((axis) => ticks(lines.flat().map((point) => point[axis])));
  const share = (/** @type {number} */ value, /** @type {number[]} */ axis) =>
    (value - axis[0]) / (Math.max(...axis) - axis[0]);
  const x = (/** @type {number} */ value) => LEFT + share(value, across) * (WIDTH - LEFT - 12);
  const y = (/** @type {number} */ value) => BOTTOM - share(value, up) * (BOTTOM - 10);
  const curve = (/** @type {number[][]} */ line, /** @type {number} */ index) => {
    const path = line.map((point) => `${x(point[0])},${y(point[1])}`);
    return svg("polyline", { class: index < lines.length - 1 ? "before" : "after", points: path.join(" ") });
  };
  const drawing = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
    ...up.map((value) => svg("path", { d: `M${LEFT} ${y(value)}H${WIDTH - 12}` })),
    ...up.map((value) => svg("text", { x: LEFT - 8, y: y(value) + 4, "text-anchor": "end" }, `${value}`)),
    ...across.map((value) => svg("text", { x: x(value), y: BOTTOM + 18, "text-anchor": "middle" }, `${value}`)),
    ...lines.map(curve),
  );
  return h("figure", {}, h("figcaption", {}, h("b", {}, title)), drawing);
}

/**
 * One of the supply's figures against the turns.
 * @param {Run[]} runs
 * @param {string} name
 */
function chart(runs, name) {
  const lines = runs.map((run) => run.supply.map((/** @type {Run} */ point) => [point.turn, point[name]]));
  return lineChart(t(`version.figure.${name}`), lines);
}

/** @param {Run[]} runs One, or two of which the first is drawn dashed. */
export function compare(runs) {
  const hits = (/** @type {string} */ card, /** @type {Run} */ run) => run.hits_per_game[card] ?? 0;
  const cards = [...new Set(runs.flatMap((run) => Object.keys(run.hits_per_game)))];
  cards.sort((one, other) => hits(other, runs[runs.length - 1]) - hits(one, runs[runs.length - 1]));
  const byCard = table(
    runs,
    cards.map((card) => [cardName(card), (run) => hits(card, run).toFixed(2)]),
  );
  return [
    table(
      runs,
      Object.entries(FIGURES).map(([name, figure]) => [t(`version.figure.${name}`), figure]),
    ),
    h("div", { class: "grid" }, chart(runs, "provinces_left"), chart(runs, "empty_piles")),
    h(
      "p",
      { class: "hint" },
      runs.length > 1 && `${t("version.legend", { solid: runs[1]?.name, dashed: runs[0]?.name })} `,
      t("version.simulation.text"),
    ),
    h("details", {}, h("summary", {}, t("version.figure.hits")), byCard),
  ];
}
