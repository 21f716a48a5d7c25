// A game's page, drawn for whoever holds a seat token in this browser.

import { api, Problem } from "../api.js";
import { find, h, on, sleep } from "../dom.js";
import { onSubmit } from "../forms.js";
import { connectionLost } from "../notify.js";
import { showProblem } from "../problems.js";
import { refresh } from "../regions.js";
import { keepToken, seatToken } from "../seats.js";
import { forgetVisit, noteVisit } from "./device.js";

/** Its data attributes say what is drawn. It has no `data-status` if the game is private or gone. */
export const drawn = find("#game");
export const id = drawn.dataset.id ?? "";

/** @type {{token: string | null}} */
export const reader = { token: null };

/** Draws the page again, however long the connection is down. */
export async function redraw() {
  for (;;) {
    try {
      return await refresh(reader);
    } catch (error) {
      if (!(error instanceof Problem) || (error.status !== 0 && error.status !== 429)) throw error;
      connectionLost(redraw, true);
      await sleep(1500);
    } finally {
      connectionLost(redraw, false);
    }
  }
}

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
  if (error instanceof Problem && error.code === "invalid_token" && reader.token) seatLost();
  else showProblem(error);
}

/**
 * Takes the seat that this browser has a token for: the game's own, or else its tournament's.
 * @param {"rebellion" | "bell"} game
 */
export async function enter(game) {
  for (const holder of [id, drawn.dataset.root]) {
    reader.token = holder ? seatToken(holder) : null;
    if (!holder || !reader.token) continue;
    drawn.setAttribute("aria-busy", "true");
    try {
      await redraw();
      break;
    } catch (error) {
      if (error instanceof Problem && error.status === 401) keepToken(holder, null);
      reader.token = null;
      showProblem(error);
    } finally {
      drawn.removeAttribute("aria-busy");
    }
  }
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

// A join link to the page that is already open loads nothing by itself.
addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
