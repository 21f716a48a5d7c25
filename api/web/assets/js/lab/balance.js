// Plots what each b rewards in a balance report.

import "./progress.js";
import { all } from "../dom.js";
import { t } from "../text.js";
import { lineChart } from "./simulation.js";

/** @typedef {{b: number} & Record<"stalling" | "rushing" | "turns", {value: number}>} Winners */

/** @type {Record<string, (winners: Winners) => number>} */
const PLOTS = {
  unsound: ({ stalling, rushing }) => 100 * (stalling.value + rushing.value),
  turns: ({ turns }) => turns.value,
};

function draw() {
  for (const place of all("[data-winners]:empty")) {
    /** @type {Winners[][]} */
    const versions = JSON.parse(place.dataset.winners ?? "[]");
    for (const [name, value] of Object.entries(PLOTS)) {
      const lines = versions.map((rows) => rows.map((row) => [row.b, value(row)]));
      place.append(lineChart(t(`balance.plot.${name}`), lines));
    }
  }
}

draw();
document.addEventListener("refreshed", draw);
