// The referee's refusals, with a name where the API has a seat's number.

import { Problem } from "../api.js";
import { h } from "../dom.js";
import { explain } from "../problems.js";
import { t, translated } from "../text.js";
import { names } from "./table.js";

/** @param {any} refusal A problem document. */
export function explainRefusal(refusal) {
  const { code, seat, set, round, fault, status } = refusal;
  // An entry is asked for a reason when it would replace another.
  const wouldReplace = code === "missing_field" && refusal.pointer === "/reason";
  if (status === 412 || status === 428 || wouldReplace) return h("span", { "data-keep": true }, t("fault.conflict"));
  if (!fault || !translated(`fault.${fault.kind}`))
    return h("span", { "data-keep": true }, explain(new Problem(refusal)));
  const place = [set && t("pad.set", { n: set }), round && t("round.title", { n: round }), names()[seat]];
  const { kind, value } = fault;
  const values =
    typeof value === "object" ? value : { n: value, card: typeof value === "string" && t(`class.${value}`) };
  return h(
    "span",
    { "data-keep": true },
    code === "breaks_later_set" && `${t("fault.later")} `,
    place.some(Boolean) && h("b", {}, `${place.filter(Boolean).join(" · ")}: `),
    t(`fault.${kind}`, values),
  );
}
