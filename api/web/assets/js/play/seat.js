// A game's page, drawn for whoever holds a seat token in this browser.

import { api, isRevoked, Problem, patiently } from "../api.js";
import { find, h, on } from "../dom.js";
import { onSubmit } from "../forms.js";
import { offerPass } from "../own-pass.js";
import { showProblem } from "../problems.js";
import { refresh } from "../regions.js";
import { keepToken, openLink, seatToken, takeSeat } from "../seats.js";
import { stayAwake } from "./awake.js";
import { forgetVisit, noteVisit, PLACES } from "./device.js";

/** Its data attributes say what is drawn. It has no `data-status` if the game is private or gone. */
export const drawn = find("#game");
export const id = drawn.dataset.id ?? "";

/** @type {{token: string | null}} */
export const reader = { token: null };

/** Draws the page again, however long the connection is down. */
export const redraw = () => patiently(() => refresh(reader));

let wanted = 0;
let catchingUp = false;

/**
 * Draws the page until it shows that version. A burst of news costs one request or two.
 * @param {number} version
 */
export async function catchUp(version) {
  wanted = Math.max(wanted, version);
  if (catchingUp) return;
  catchingUp = true;
  try {
    while (Number(drawn.dataset.version) < wanted) await redraw();
  } catch (error) {
    refused(error);
  } finally {
    catchingUp = false;
  }
}

/** Leaving or deleting a game ends one's own token, which is then no news. */
let leaving = false;

/** A token that has ended leaves its holder a spectator. Loading the page again finds that out, and says so. */
export function seatLost() {
  if (!leaving) location.reload();
}

/** @param {unknown} error */
export function refused(error) {
  if (isRevoked(error) && reader.token) seatLost();
  else showProblem(error);
}

/**
 * Takes the seat that this browser has a token for: the game's own, or else its tournament's.
 * @param {keyof typeof PLACES} game
 */
export async function enter(game) {
  const { root = id, hosts } = drawn.dataset;
  await openLink(id, { held: seatToken(id) ?? seatToken(root), hosts: hosts !== undefined });
  drawn.setAttribute("aria-busy", "true");
  reader.token = await takeSeat(...new Set([id, root]));
  drawn.removeAttribute("aria-busy");
  if (reader.token) offerPass(`${PLACES[game]}/${id}`, reader.token);
  stayAwake(() => ["lobby", "in_progress"].includes(drawn.dataset.status ?? ""));
  const remember = () => {
    const { viewer, names, status } = drawn.dataset;
    if (viewer === "player") noteVisit({ id, game, names: JSON.parse(names ?? "[]") });
    else if (!status) forgetVisit(id);
  };
  afterDrawing(remember);
  afterDrawing(keepFocus);
}

/**
 * Runs `update` now, and whenever the page has been drawn again.
 * @param {() => void} update
 */
export function afterDrawing(update) {
  document.addEventListener("refreshed", update);
  update();
}

/** Each turn has its own controls, so the keyboard would otherwise start from the top of the page every time. */
function keepFocus() {
  const lost = document.activeElement === document.body || document.activeElement?.matches(":disabled");
  const next = document.querySelector("[data-focus]");
  if (lost && next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** Whether a key is meant for the game, and not for a field, a dialog or the browser. @param {KeyboardEvent} event */
export function isForGame({ target, ctrlKey, metaKey, altKey }) {
  const typing = target instanceof Element && target.closest("input:not([type=radio]), select, textarea");
  return !(typing || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]"));
}

onSubmit("form[data-seat-api]", async (body, form) => {
  const { seatApi = "", ifMatch, then } = form.dataset;
  const [method = "", path = ""] = seatApi.split(" ");
  leaving = then !== undefined;
  try {
    await api(method, path, method === "DELETE" ? undefined : body, { ...reader, ifMatch });
  } catch (error) {
    leaving = false;
    if (error instanceof Problem && error.status === 412) await redraw();
    throw error;
  }
  if (then) {
    keepToken(id, null);
    forgetVisit(id);
    return location.assign(then);
  }
  form.closest("dialog")?.close();
  await redraw();
});

// A plain link would go without the token.
on("click", "a[data-save]", async (link, event) => {
  event.preventDefault();
  const record = await api("GET", link.getAttribute("href") ?? "", undefined, reader).catch(showProblem);
  if (!record) return;
  const href = URL.createObjectURL(new Blob([JSON.stringify(record)], { type: "application/json" }));
  h("a", { href, download: link.dataset.save }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
