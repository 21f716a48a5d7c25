// Following a stream of Server-Sent Events.

import { isFinal, patiently, withTicket } from "./api.js";
import { sleep } from "./dom.js";
import { connectionLost } from "./notify.js";
import { showProblem } from "./problems.js";
import { refresh } from "./regions.js";

/** Herald's heartbeat comes every 15 seconds. A connection that has died silently would look open for minutes. */
const LONGEST_SILENCE_MS = 35_000;

/** @typedef {{token?: string | null, after?: string | number, refused?: (problem: unknown) => void}} Reader */

/**
 * Calls `receive` with each message, and resumes after a lost connection. It returns the function that stops it,
 * which a stream that has ended needs: it would otherwise be opened again.
 * @param {string} path
 * @param {(message: any, id: string) => void} receive
 * @param {Reader} reader
 */
export function follow(path, receive, { token, after, refused = showProblem } = {}) {
  /** @type {EventSource | undefined} */
  let source;
  let stopped = false;
  let [failures, watchdog] = [0, 0];

  async function open() {
    if (stopped || source || document.hidden) return;
    let url = new URL(path, location.href);
    try {
      if (token) url = await withTicket(path, token);
    } catch (error) {
      if (!isFinal(error)) return retry();
      stop();
      return refused(error);
    }
    if (stopped || source || document.hidden) return;
    if (after !== undefined) url.searchParams.set("last_event_id", String(after));
    url.searchParams.set("heartbeat", "true");
    source = new EventSource(url);
    source.addEventListener("heartbeat", watch);
    source.onopen = () => {
      failures = 0;
      connectionLost(open, false);
    };
    source.onmessage = (event) => {
      watch();
      after = event.lastEventId;
      receive(JSON.parse(event.data), event.lastEventId);
    };
    // The browser would retry by itself, but with a ticket that has expired.
    source.onerror = retry;
    watch();
  }

  function watch() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      close();
      connectionLost(open, true);
      open();
    }, LONGEST_SILENCE_MS);
  }

  function close() {
    clearTimeout(watchdog);
    source?.close();
    source = undefined;
  }

  function retry() {
    close();
    if (++failures > 1 && !stopped) connectionLost(open, true);
    setTimeout(open, Math.min(500 * 2 ** failures, 8000));
  }

  function stop() {
    stopped = true;
    close();
    connectionLost(open, false);
  }

  // A browser gives one host six connections, so tabs in the background must not hold theirs.
  document.addEventListener("visibilitychange", () => (document.hidden ? close() : open()));
  addEventListener("online", open);
  open();
  return stop;
}

/**
 * Refreshes the page's regions whenever the stream has news. A burst of news costs one refresh or two.
 * @param {string} path
 * @param {Reader & {url?: string, matters?: (message: any) => boolean, gather?: number, pause?: number}} options
 * It waits `gather` ms before a refresh, and `pause` ms after one.
 */
export function keepFresh(path, options = {}) {
  const { matters = () => true, gather = 0, pause = 300, refused = showProblem } = options;
  let stale = false;
  let busy = false;
  async function catchUp() {
    stale = true;
    if (busy) return;
    busy = true;
    while (stale) {
      if (gather) await sleep(gather);
      stale = false;
      await patiently(() => refresh(options)).catch((error) => (isFinal(error) ? refused : showProblem)(error));
      if (pause) await sleep(pause);
    }
    busy = false;
  }
  return follow(path, (message) => matters(message) && catchUp(), options);
}
