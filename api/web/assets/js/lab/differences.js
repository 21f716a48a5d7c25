// Two rule versions side by side: where they differ, and what their simulations give.

import { api } from "../api.js";
import { find, h } from "../dom.js";
import { onSubmit } from "../forms.js";
import { t, translated } from "../text.js";
import { cardName } from "./catalogue.js";
import { summarize } from "./effects.js";
import { compare, table } from "./simulation.js";

/** @typedef {Record<string, any>} Rules */

/** The rules that have an entry for each of some cards, and how one reads. @type {Record<string, (entry: any) => string>} */
const BY_CARD = {
  pile_sizes: (size) => `${size ?? "–"}`,
  interactive: (is) => (is === undefined ? "–" : t(is ? "version.is_interactive" : "version.not_interactive")),
  opponent_plays: (effect) => (effect ? summarize(effect) : t("act.ordinary")),
  you_play: (effect) => (effect ? summarize(effect) : t("act.ordinary")),
};

/**
 * Every rule of either version, as its label and how a version's reads.
 * @param {Rules[]} both
 * @returns {[string, (version: Rules) => string][]}
 */
function rows(both) {
  return Object.keys(both[0] ?? {}).flatMap((name) => {
    const [label, say] = [t(`version.${name}`), BY_CARD[name]];
    if (!say) return [row(label, (rules) => plain(name, rules[name]))];
    const cards = new Set(both.flatMap((rules) => Object.keys(rules[name])));
    return [...cards].map((card) => row(`${label}: ${cardName(card)}`, (rules) => say(rules[name][card])));
  });
}

/**
 * @param {string} label
 * @param {(rules: Rules) => string} say
 * @returns {[string, (version: Rules) => string]}
 */
const row = (label, say) => [label, (version) => say(version.rules)];

/**
 * @param {string} name
 * @param {unknown} value
 */
function plain(name, value) {
  if (Array.isArray(value)) return value.map((item) => cardName(`${item}`)).join(", ") || "–";
  return translated(`version.${name}.${value}`) ? t(`version.${name}.${value}`) : `${value}`;
}

onSubmit("#side-by-side", async ({ one, other }) => {
  const versions = await Promise.all(
    [one, other].map((name) => api("GET", `/v1/dominion/rules/${encodeURIComponent(name)}`)),
  );
  const first = await api("POST", "/v1/dominion/simulations", { rules: one });
  const second = await api("POST", "/v1/dominion/simulations", { rules: other, seed: first.seed });
  const differing = rows(versions.map(({ rules }) => rules)).filter(([, say]) => say(versions[0]) !== say(versions[1]));
  find("#differences").replaceChildren(
    h("h3", {}, t("version.differences")),
    differing.length > 0 ? table(versions, differing) : h("p", {}, t("version.differences.none")),
    h("h3", {}, t("version.simulation")),
    ...compare([
      { ...first, name: one },
      { ...second, name: other },
    ]),
  );
});
