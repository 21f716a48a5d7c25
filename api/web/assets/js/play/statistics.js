// The filter of the match statistics. It lives in the address, so that a view can be shared.

import { on } from "../dom.js";
import { bodyOf } from "../forms.js";
import { showProblem } from "../problems.js";
import { refresh } from "../regions.js";

on("change", "#filter", (form) => {
  history.replaceState(null, "", `?${new URLSearchParams(bodyOf(/** @type {HTMLFormElement} */ (form)))}`);
  refresh().catch(showProblem);
});
