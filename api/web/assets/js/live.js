// Following a stream of Server-Sent Events.

import { isFinal, Problem, withTicket } from "./api.js";
import { sleep } from "./dom.js";
import { connectionLost } from "./notify.js";
import { showProblem } from "./problems.js";
import { refresh } from "./regions.js";

/**
 * Calls `receive` with each message, and resumes after a lost connection. It returns the function that stops it,
 * which a stream that has ended needs: it would otherwise be opened again.
 * @param {string} path
 * @param {(message: any, id: string) => void} receive
 * @param {{token?: string | null, after?: string | number, refused?: (problem: Problem) => void}} options
 */
export function follow(path, receive, { token, after, refused = showProblem } = {}) {
  /** @type {EventSource | undefined} */
  let source;
  let stopped = false;
  let failures = 0;

  async function open() {
    if (stopped || source || document.hidden) return;
    let url = new URL(path, location.href);
    try {
      if (token) url = await withTicket(path, token);
    } catch (error) {
      if (!(error instanceof Problem && isFinal(error))) return retry();
      stop();
      return refused(error);
    }
    if (stopped || source || document.hidden) return;
    if (after !== undefined) url.searchParams.set("last_event_id", String(after));
    source = new EventSource(url);
    source.onopen = () => {
      failures = 0;
      connectionLost(open, false);
    };
    source.onmessage = (event) => {
      after = event.lastEventId;
      receive(JSON.parse(event.data), event.lastEventId);
    };
    // The browser would retry by itself, but with a ticket that has expired.
    source.onerror = retry;
  }

  function close() {
    source?.close();
    source = undefined;
  }

  function retry() {
    close();
    connectionLost(open, ++failures > 1 && !stopped);
    setTimeout(open, Math.min(500 * 2 ** failures, 8000));
  }

  function stop() {
    stopped = true;
    close();
    connectionLost(open, false);
  }

  // A browser gives one host six connections, so tabs in the background must not hold theirs.
  document.addEventListener("visibilitychange", () => (document.hidden ? close() : open()));
  open();
  return stop;
}

/**
 * Refreshes the page's regions whenever the stream has news. A burst of news costs one refresh or two.
 * @param {string} path
 * @param {{token?: string | null, after?: string | number, url?: string, pause?: number}} options
 */
export function keepFresh(path, options = {}) {
  let stale = false;
  let busy = false;
  async function catchUp() {
    stale = true;
    if (busy) return;
    busy = true;
    while (stale) {
      stale = false;
      await refresh(options).catch((error) => {
        if (error instanceof Problem && error.code === "offline") stale = true;
        else showProblem(error);
      });
      await sleep(options.pause ?? 300);
    }
    busy = false;
  }
  return follow(path, catchUp, options);
}
