// Shows what an import would do with each row.

import { h } from "../dom.js";
import { language, t, translated } from "../text.js";
import { cardName, warningText } from "./catalogue.js";

/** @typedef {{row: number, sheet?: number} & Record<string, any>} Row */

/** @param {Row} place */
const where = ({ row, sheet }) => (sheet ? t("lab.import.sheet_row", { sheet, row }) : t("lab.import.row", { row }));

/** @param {Row} fault */
function cause({ code, field, message }) {
  const key = `lab.field.${field}`;
  const about = field && h("b", {}, `${translated(key) ? t(key) : field}: `);
  // The API's own sentence quotes the cell, which the reader needs in order to find it.
  if (language === "en") return h("span", {}, about, message);
  return h("span", {}, about, t(`lab.import.code.${code}`), " ", h("small", { lang: "en" }, message));
}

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
  return [h("details", { class: `notice ${tone}`, open: tone !== "" }, h("summary", {}, title), lines, rest)];
}

/** @param {Row[]} games */
function table(games) {
  const heads = ["score", "turns", "rules", "kingdom"].map((name, column) =>
    h("th", { class: column < 2 && "number" }, t(`lab.field.${name}`)),
  );
  const line = (/** @type {Row} */ game) =>
    h(
      "tr",
      {},
      h("td", {}, where(game), " ", game.duplicate && h("span", { class: "badge" }, t("lab.import.duplicate"))),
      h("td", { class: "number" }, game.score),
      h("td", { class: "number" }, game.turns),
      h("td", {}, game.rules),
      h("td", { class: "hint" }, game.kingdom.map(cardName).join(" · ")),
    );
  const head = h("thead", {}, h("tr", {}, h("td"), ...heads));
  const frame = { class: "scroll rows", tabindex: 0, role: "group", "aria-label": t("lab.import.preview") };
  return h("div", frame, h("table", { class: "terse" }, head, h("tbody", {}, ...games.map(line))));
}

/** @param {Record<string, any>} report */
export function describe(report) {
  const figure = (/** @type {string} */ name, /** @type {string | number} */ value) =>
    h("div", {}, h("dt", {}, t(`lab.import.${name}`)), h("dd", {}, value));
  const columns = report.ignored_columns.join(", ");
  const shown = report.preview.length;
  return [
    h(
      "dl",
      { class: "figures" },
      figure("new", report.imported),
      figure("duplicate", report.duplicates),
      figure("format", t(`lab.format.${report.format}`)),
    ),
    ...list("problems", "bad", report.problem_count, report.problems, cause),
    ...list("warnings", "warn", report.warning_count, report.warnings, warningText),
    ...list("skipped", "", report.skipped_count, report.skipped, cause),
    columns && h("p", { class: "notice warn name" }, t("lab.import.ignored", { columns })),
    shown > 0 && table(report.preview),
    shown < report.imported + report.duplicates && h("p", { class: "hint" }, t("lab.import.first", { n: shown })),
  ].filter(Boolean);
}
