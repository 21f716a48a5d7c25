// The projector has nobody to scroll it, so a pane that overflows turns its own pages.

import { all, find, on } from "../dom.js";
import "./bracket.js";
import "./clock.js";

const SECONDS_A_PAGE = 8;

setInterval(() => {
  for (const pane of all(".pane:not(:focus)")) {
    const atEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 2;
    pane.scrollTo({ top: atEnd ? 0 : pane.scrollTop + pane.clientHeight * 0.8 });
  }
}, SECONDS_A_PAGE * 1000);

find("#fullscreen").hidden = !document.fullscreenEnabled;
on("click", "#fullscreen", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
