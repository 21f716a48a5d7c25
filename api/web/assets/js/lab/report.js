// Sums up what an import would do.

import { h } from "../dom.js";
import { remarkText } from "../reading.js";
import { t } from "../text.js";
import { warningText } from "./catalogue.js";

/** @typedef {{row: number, sheet?: number} & Record<string, any>} Row */

/** @param {Row} place */
const where = ({ row, sheet }) => (sheet ? t("lab.import.sheet_row", { sheet, row }) : t("lab.import.row", { row }));

/**
 * @param {string} name
 * @param {string} tone
 * @param {number} count
 * @param {Row[]} rows
 * @param {(row: any) => Node | string} say
 */
function list(name, tone, count, rows, say) {
  if (count === 0) return [];
  const title = t(`lab.import.${name}`, { n: count });
  const items = rows.map((row) => h("li", {}, h("span", { class: "where" }, where(row)), say(row)));
  const rest = count > rows.length && h("p", { class: "hint" }, t("lab.import.first", { n: rows.length }));
  const lines = h("ul", { class: "plain rows name", tabindex: 0, "aria-label": title }, ...items);
  return [h("details", { class: `notice ${tone}`, open: true }, h("summary", {}, title), lines, rest)];
}

/** @param {Record<string, any>} report */
export function describe(report) {
  const figure = (/** @type {string} */ name, /** @type {string | number} */ value) =>
    h("div", {}, h("dt", {}, t(`lab.import.${name}`)), h("dd", {}, value));
  return [
    h(
      "dl",
      { class: "figures" },
      figure("new", report.imported),
      figure("duplicate", report.duplicates - report.edited),
      report.edited > 0 && figure("edited", report.edited),
      figure("format", t(`lab.format.${report.format}`)),
    ),
    ...list("problems", "bad", report.problem_count, report.problems, remarkText),
    ...list("warnings", "warn", report.warning_count, report.warnings, warningText),
  ];
}
