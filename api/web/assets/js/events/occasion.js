// An event's start, which is typed as the clock at its venue shows it, and how it runs itself.

import { find, h } from "../dom.js";

const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

find("#zones").append(...Intl.supportedValuesOf("timeZone").map((value) => h("option", { value })));

function suggestZone() {
  find("[name=time_zone]").setAttribute("placeholder", ownZone);
}
document.addEventListener("refreshed", suggestZone);
suggestZone();

/**
 * How far the zone's clocks are ahead of UTC at an instant, in milliseconds.
 * @param {number} instant
 * @param {string} timeZone
 */
function offset(instant, timeZone) {
  const written = new Date(instant).toLocaleString("en", { timeZone, timeZoneName: "longOffset" });
  const [, sign = "+", hours = 0, minutes = 0] = written.match(/GMT([+-])(\d+):(\d+)/) ?? [];
  return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

/**
 * The form's `starts_at` and `time_zone`.
 * @param {HTMLFormElement} form
 */
export function startIn(form) {
  const typed = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`, form)).value;
  if (!typed("starts_at")) return { starts_at: null, time_zone: typed("time_zone").trim() || null };
  const [wall, zone] = [Date.parse(`${typed("starts_at")}Z`), typed("time_zone").trim() || ownZone];
  try {
    // The second look is for a start close to a change of the clocks.
    return { starts_at: new Date(wall - offset(wall - offset(wall, zone), zone)).toISOString(), time_zone: zone };
  } catch {
    // Herald does not know that zone either, and says so at its field.
    return { starts_at: new Date(wall).toISOString(), time_zone: zone };
  }
}

/** @param {Record<string, any>} body */
export const autopilotIn = (body) => (body.runs_itself ? body.autopilot : null);
