// How Herald read a file, as a table with a picker over each column and a tick beside each row.

import { all, h } from "./dom.js";
import { language, t, translated } from "./text.js";

/** More rows than these are drawn only if they need a look, or on request. */
const DRAWN = 100;
const TONES = { taken: "good", updated: "good", problem: "bad", edited: "warn", skipped: "", duplicate: "" };

/**
 * @typedef {{code: string, field?: string, message: string, korean_message?: string}} Remark
 * @typedef {{sheet?: number, column: number, header: string, field: string, doubt?: Remark}} Column
 * @typedef {object} Row
 * @property {number} row
 * @property {number} [sheet]
 * @property {string[]} cells
 * @property {keyof typeof TONES} outcome
 * @property {{field: string, value: string}[]} values
 * @property {Remark} [reason]
 * @property {Remark} [doubt]
 * @property {string[]} [changes]
 * @typedef {{sheet: number, name: string, read: boolean}} Sheet
 * @typedef {{sheets: Sheet[], fields: string[], columns: Column[], rows: Row[], row_count: number}} Reading
 */

/** @param {string} field */
export const fieldName = (field) =>
  t(translated(`lab.field.${field}`) ? `lab.field.${field}` : `reading.field.${field}`);

/** @param {Remark} remark */
export function remarkText({ code, field, message, korean_message }) {
  // The API's own sentence quotes the cell, which the reader needs in order to find it.
  const quotes = ["missing_value", "invalid_value", "ambiguous"].includes(code);
  const own = quotes && (language === "ko" ? korean_message : message);
  return h("span", {}, field && h("b", {}, `${fieldName(field)}: `), own || t(`reading.${code}`));
}

/** @param {{field: string, value: string}} read */
function valueText({ field, value }) {
  if (field === "score" || field === "turns") return t(`reading.value.${field}`, { n: value });
  if (field !== "played_at") return value;
  const isDay = value.endsWith("T00:00:00Z");
  return new Date(value).toLocaleString(
    language,
    isDay ? { dateStyle: "medium", timeZone: "UTC" } : { dateStyle: "medium", timeStyle: "short" },
  );
}

/** The table, and what the reader has overruled in it. Each choice fires `input`, as typing in a form does. */
export class ReadingTable {
  sheet = "";
  showsAll = false;
  /** @type {Record<"columns" | "turns", Map<string, string>>} */
  values = { columns: new Map(), turns: new Map() };
  /** @type {Record<"skip_rows" | "take_rows" | "add_rows" | "update_rows", Set<string>>} */
  rows = { skip_rows: new Set(), take_rows: new Set(), add_rows: new Set(), update_rows: new Set() };

  /** @param {boolean} problemsStop Whether a row that cannot be read stops the others, until it is unticked. */
  constructor(problemsStop) {
    this.problemsStop = problemsStop;
  }

  /** The choices as parameters of a query. */
  query() {
    const values = Object.entries(this.values).map(([name, chosen]) => [
      name,
      [...chosen].map((pair) => pair.join(":")),
    ]);
    const lists = [...values, ...Object.entries(this.rows)].map(([name, list]) => [name, [...(list ?? [])].join(",")]);
    return Object.fromEntries([["sheet", this.sheet], ...lists].filter(([, value]) => value));
  }

  /**
   * Draws it again, keeping the focus and how far it is scrolled.
   * @param {HTMLElement} place
   * @param {Reading} [reading]
   */
  draw(place, reading) {
    const focused = document.activeElement?.id;
    const scrolled = all(".reading", place).map(({ scrollLeft, scrollTop }) => ({ scrollLeft, scrollTop }));
    if (!reading) return place.replaceChildren();
    const needsLook = (/** @type {Row} */ row) => row.doubt || !["taken", "duplicate"].includes(row.outcome);
    const rows = reading.rows.filter((row, index) => this.showsAll || index < DRAWN || needsLook(row));
    const more = h("button", { type: "button", class: "small" }, t("reading.more"));
    more.addEventListener("click", () => {
      this.showsAll = true;
      this.draw(place, reading);
    });
    const counts = { n: rows.length, all: reading.row_count };
    const doubts = [...reading.columns, ...reading.rows].filter(({ doubt }) => doubt).length;
    const sheets = [...new Set(rows.map(({ sheet }) => sheet))];
    const parts = [
      reading.sheets.length > 1 && this.sheetPicker(reading.sheets),
      doubts > 0 && h("p", { class: "notice warn" }, t("reading.doubts", { n: doubts })),
      ...sheets.map((sheet) => this.table(reading, sheet, rows)),
      counts.n < counts.all &&
        h("p", { class: "row hint" }, t("reading.some", counts), counts.n < reading.rows.length && more),
    ];
    place.replaceChildren(...parts.filter((part) => part !== false));
    for (const [index, frame] of all(".reading", place).entries()) Object.assign(frame, scrolled[index]);
    const again = all("[id]", place).find(({ id }) => id === focused);
    again?.focus({ preventScroll: true });
    if (again instanceof HTMLInputElement && again.type === "text") again.setSelectionRange(9, 9);
  }

  /** @param {Sheet[]} sheets */
  sheetPicker(sheets) {
    const read = sheets.filter((sheet) => sheet.read);
    const shown = this.sheet || (read.length === 1 ? `${read[0]?.sheet}` : "");
    const choices = [...(this.problemsStop ? [] : [{ sheet: "", name: t("reading.sheet.all") }]), ...sheets];
    const options = choices.map(({ sheet, name }) =>
      h("option", { value: sheet, selected: `${sheet}` === shown }, name),
    );
    const picker = h("select", { id: "reading-sheet" }, ...options);
    picker.addEventListener("input", () => {
      this.sheet = picker.value;
      // A choice of a column on a sheet that is not read would be refused.
      this.values.columns.clear();
    });
    return h("div", { class: "field" }, h("label", { for: picker.id }, t("reading.sheet")), picker);
  }

  /**
   * @param {Reading} reading
   * @param {number | undefined} sheet
   * @param {Row[]} rows
   */
  table({ sheets, fields, columns: every }, sheet, rows) {
    const columns = every.filter((column) => column.sheet === sheet);
    const head = h("tr", {}, h("th", {}, t("reading.row")), h("th", {}, t("reading.outcome")));
    head.append(...columns.map((column) => this.heading(column, fields)));
    const lines = rows.filter((row) => row.sheet === sheet).map((row) => this.line(row, columns.length));
    const name = sheets.length > 1 && sheets[(sheet ?? 1) - 1]?.name;
    const frame = { class: "reading scroll", tabindex: 0, role: "group", "aria-label": name || t("reading.table") };
    return h(
      "div",
      frame,
      h("table", {}, name && h("caption", {}, name), h("thead", {}, head), h("tbody", {}, ...lines)),
    );
  }

  /**
   * @param {Column} column
   * @param {string[]} fields
   */
  heading({ sheet = 1, column, header, field, doubt }, fields) {
    if (fields.length === 0) return h("th", {}, fieldName(field));
    const options = fields.map((own) => h("option", { value: own, selected: own === field }, fieldName(own)));
    const label = header || t("reading.column", { column });
    const picker = h("select", { id: `reading-column-${sheet}-${column}` }, ...options);
    picker.addEventListener("input", () => {
      const { columns } = this.values;
      // Most fields have one column, so picking another moves them.
      if (!["ignore", "notes", "kingdom", "deck", "status", "name"].includes(picker.value)) {
        for (const [key, own] of columns) if (own === picker.value && key.startsWith(`${sheet}!`)) columns.delete(key);
      }
      columns.set(`${sheet}!${column}`, picker.value);
    });
    const note = doubt && h("p", { class: "doubt" }, remarkText(doubt));
    return h("th", {}, h("label", { for: picker.id }, label), picker, note);
  }

  /**
   * @param {Row} row
   * @param {number} width
   */
  line(row, width) {
    const { outcome, reason, doubt, changes, values, cells } = row;
    const key = `${row.sheet ?? 1}!${row.row}`;
    const said = [
      values.length > 0 && h("b", {}, values.map(valueText).join(" · ")),
      // On a phone the cells are out of sight, and the row must be known without them.
      values.length === 0 && width === 1 && h("q", {}, cells[0]),
      reason && remarkText(reason),
      changes && t("reading.changes", { fields: changes.map(fieldName).join(", ") }),
    ];
    const badge = h("span", { class: `badge ${TONES[outcome]}` }, t(`reading.outcome.${outcome}`));
    const result = h("td", { class: "result" }, badge, ...said.flatMap((part) => (part ? [" ", part] : [])));
    if (doubt) result.append(h("p", { class: "doubt" }, remarkText(doubt)));
    if (reason?.field === "turns" || this.values.turns.has(key)) result.append(this.turnsField(key, row.row));
    if (outcome === "edited") result.append(" ", this.addButton(key));
    const tick = h("label", { class: "check" }, this.tick(key, row), row.row);
    const sources = Array.from({ length: width }, (_, index) => h("td", {}, cells[index]));
    return h("tr", { class: outcome }, h("td", {}, tick), result, ...sources);
  }

  /**
   * @param {string} key
   * @param {Row} row
   */
  tick(key, { row, outcome }) {
    const checked = outcome === "taken" || outcome === "updated" || (outcome === "problem" && this.problemsStop);
    const tick = h("input", {
      type: "checkbox",
      id: `reading-tick-${key}`,
      checked,
      "aria-label": t("reading.tick", { row }),
    });
    const { skip_rows, take_rows, add_rows, update_rows } = this.rows;
    const wanted = outcome === "duplicate" ? add_rows : outcome === "edited" ? update_rows : take_rows;
    tick.addEventListener("input", () => {
      // Each press first takes back the choice that led here.
      if (tick.checked && !skip_rows.delete(key)) wanted.add(key);
      if (!tick.checked && ![update_rows, add_rows, take_rows].some((rows) => rows.delete(key))) skip_rows.add(key);
    });
    return tick;
  }

  /**
   * @param {string} key
   * @param {number} row
   */
  turnsField(key, row) {
    const { turns } = this.values;
    const field = h("input", {
      id: `reading-turns-${key}`,
      type: "text",
      inputmode: "numeric",
      maxlength: 4,
      value: turns.get(key),
      "aria-label": t("reading.turns", { row }),
    });
    field.addEventListener("input", () => {
      field.value = field.value.normalize("NFKC").replace(/\D/g, "");
      if (field.value) turns.set(key, field.value);
      else turns.delete(key);
    });
    return h("label", { class: "row" }, fieldName("turns"), field);
  }

  /** @param {string} key */
  addButton(key) {
    const button = h("button", { type: "button", class: "small" }, t("reading.add"));
    button.addEventListener("click", () => {
      this.rows.add_rows.add(key);
      button.dispatchEvent(new Event("input", { bubbles: true }));
    });
    return button;
  }
}
