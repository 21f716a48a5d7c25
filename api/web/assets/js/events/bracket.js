// Joins each player's seats in the bracket. A knockout seeds every round anew, so the lines follow people, not tables.

import { all } from "../dom.js";

function draw() {
  const canvas = document.getElementById("bracket-lines");
  if (!canvas) return;
  const corner = canvas.getBoundingClientRect();
  /** @type {Map<string | undefined, DOMRect>} */
  const lastSeat = new Map();
  const lines = all(".bracket [data-entrant]").flatMap((seat) => {
    const [from, to] = [lastSeat.get(seat.dataset.entrant), seat.getBoundingClientRect()];
    lastSeat.set(seat.dataset.entrant, to);
    if (!from) return [];
    const [x1, x2] = [from.right - corner.left, to.left - corner.left];
    const [y1, y2] = [from, to].map((box) => box.top + box.height / 2 - corner.top);
    const line = document.createElementNS("http://www.w3.org/2000/svg", "path");
    line.setAttribute("d", `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`);
    return [line];
  });
  canvas.replaceChildren(...lines);
}

new ResizeObserver(draw).observe(document.body);
document.addEventListener("refreshed", draw);
