// The five classes. `templates/ui.html` draws the same markup.

import { h } from "./dom.js";
import { t } from "./text.js";

export const CLASSES = ["king", "noble", "scholar", "citizen", "jester"];

/** @param {string | null} name A class, or `null` for the back. */
export const card = (name) =>
  h(
    "span",
    { class: `card ${name ?? "back"}` },
    h("img", { src: `/assets/art/${name ?? "back"}.svg`, alt: name ? "" : t("class.back"), draggable: "false" }),
    name && h("span", {}, t(`class.${name}`)),
  );

/** @param {string} name A symbol of `art/icons.svg`. */
export function icon(name) {
  const make = (/** @type {string} */ tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, use] = [make("svg"), make("use")];
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `/assets/art/icons.svg#${name}`);
  svg.append(use);
  return svg;
}

/** @param {string} name A class. */
export const chip = (name) => h("span", { class: `chip ${name}` }, icon(name), t(`class.${name}`));
