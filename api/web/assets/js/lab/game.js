// Logging or editing a game. Herald checks it while it is typed.

import { api, Problem } from "../api.js";
import { find, h } from "../dom.js";
import { bodyOf, finish, onSubmit } from "../forms.js";
import { t } from "../text.js";
import { warningText } from "./catalogue.js";
import { offer } from "./picker.js";

const BASIC = ["Copper", "Silver", "Gold", "Estate", "Duchy", "Province", "Curse"];
/** A dry run of an import checks a game and stores nothing. */
const CHECK = "/v1/dominion/playtests/import?dry_run=true&keep_good_rows=true&keep_duplicates=true";

const form = /** @type {HTMLFormElement} */ (find("#game"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`, form));

const playedAt = field("played_at").dataset.at;
if (playedAt) {
  const at = new Date(playedAt);
  const shift = playedAt.endsWith("T00:00:00Z") ? 0 : at.getTimezoneOffset() * 60_000;
  field("played_at").defaultValue = new Date(at.getTime() - shift).toISOString().slice(0, 10);
}

let checks = 0;

async function check() {
  const { score, turns, rules, kingdom, deck, bonus_points } = bodyOf(form);
  offer(find("[data-picker]:has([name=deck])"), [...BASIC, ...kingdom]);
  const turn = ++checks;
  const sent = [{ score: score ?? 0, turns: turns ?? 1, rules, kingdom, deck, bonus_points }];
  const blank = kingdom.length === 0 && Object.keys(deck).length === 0;
  const report = blank ? null : await api("POST", CHECK, sent, { tries: 1 }).catch(unchecked);
  if (turn === checks) find("#check").replaceChildren(...verdict(report?.preview[0], score));
}

/** Saving says what is wrong, beside its field. */
function unchecked(/** @type {unknown} */ error) {
  if (!(error instanceof Problem)) throw error;
}

/**
 * @param {{deck_points: number | null, warnings: any[]} | undefined} game
 * @param {number | undefined} score
 */
function verdict(game, score) {
  if (!game) return [h("p", { class: "hint" }, t("lab.check.idle"))];
  const warnings = game.warnings.filter(({ code }) => score !== undefined || code !== "score_mismatch");
  /** @type {HTMLElement[]} */
  const lines = warnings.map((warning) => h("p", { class: "notice warn" }, warningText(warning)));
  if (lines.length > 0) lines.push(h("p", { class: "hint" }, t("lab.check.kept")));
  else lines.push(h("p", { class: "notice good" }, t("lab.check.fine")));
  const points = game.deck_points;
  if (points !== null && points !== score) {
    const use = h("button", { type: "button", class: "small" }, t("lab.check.use", { n: points }));
    use.addEventListener("click", () => {
      field("score").value = String(points);
      field("score").dispatchEvent(new Event("input", { bubbles: true }));
      find(".primary", form).focus();
    });
    lines.push(use);
  }
  return lines;
}

let pause = 0;
form.addEventListener("input", (event) => {
  if (event.target instanceof Element && event.target.matches("[list=cards], textarea")) return;
  clearTimeout(pause);
  pause = setTimeout(check, 250);
});
check();

onSubmit("#game", async (game) => {
  const { method = "", path = "", ifMatch } = form.dataset;
  // The field shows only the day, so an untouched one keeps the time that it had.
  if (playedAt && game.played_at === field("played_at").defaultValue) game.played_at = playedAt;
  await finish(form, await api(method, path, game, { ifMatch }));
});
