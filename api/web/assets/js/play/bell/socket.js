// A game's WebSocket, which answers pings by itself and comes back after a lost connection.

import { isRevoked, withTicket } from "../../api.js";
import { connectionLost } from "../../notify.js";

/**
 * The parts of `openapi/asyncapi.json` that the page uses.
 * @typedef {{seat: number, player_id: string, name: string, bot: string | null, pile: number | null,
 *   won: number | null, owes: number | null, present: boolean, rtt_ms: number | null}} Seat
 * @typedef {{seat: number, time_ms: number | null, flags: string[]}} Ring
 * @typedef {{contest: number, card: string | null, outcome: string, first: number | null, overrulings: unknown[],
 *   evidence: {first: number | null, margin_ms: number | null, close_call: boolean, dead_heat: boolean,
 *   rings: Ring[]}}} Verdict
 * @typedef {{contest: number, card: string | null}} Contest
 * @typedef {{version: number, status: string, options: {cards: string, flips: string, cap_ms: number}, seats: Seat[],
 *   table: string[], sum: number | null, open: Contest | null, next_contest: number | null, turn: number | null,
 *   countdown_left_ms: number | null, last_verdict: Verdict | null}} State
 */

const [REPLACED, REVOKED] = [4001, 4003];
/** A player is pinged every second. A connection that has died silently would otherwise look open for minutes. */
const LONGEST_SILENCE_MS = 6000;

/**
 * @param {string} path
 * @param {string | null} token
 * @param {{receive: (message: any) => void, lost: (why: "replaced" | "revoked" | "failed") => void}} listener
 */
export function connect(path, token, { receive, lost }) {
  /** @type {WebSocket | undefined} */
  let socket;
  let [wanted, failures, watchdog] = [true, 0, 0];

  async function open() {
    const needed = () => wanted && !socket && !document.hidden;
    if (!needed()) return;
    let url = new URL(path, location.href);
    try {
      if (token) url = await withTicket(path, token);
    } catch (error) {
      return closed(isRevoked(error) ? REVOKED : 0);
    }
    if (!needed()) return;
    socket = new WebSocket(url.href.replace(/^http/, "ws"));
    socket.onclose = ({ code }) => closed(code);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "ping") send({ type: "pong", ping: message.ping, client_ms: performance.now() });
      else receive(message);
      if (message.type === "welcome") {
        failures = 0;
        connectionLost(open, false);
      }
      watch();
    };
    watch();
  }

  function watch() {
    clearTimeout(watchdog);
    if (token && socket) watchdog = setTimeout(closed, LONGEST_SILENCE_MS);
  }

  function close() {
    clearTimeout(watchdog);
    if (!socket) return;
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
    socket = undefined;
  }

  function closed(code = 0) {
    close();
    wanted &&= code !== REPLACED && code !== REVOKED;
    connectionLost(open, wanted);
    setTimeout(open, Math.min(250 * 2 ** failures++, 4000));
    lost(code === REPLACED ? "replaced" : code === REVOKED ? "revoked" : "failed");
  }

  /** Says whether it went out. @param {object} message */
  function send(message) {
    const ready = socket?.readyState === WebSocket.OPEN;
    if (ready) socket?.send(JSON.stringify(message));
    return ready;
  }

  // Nobody sees a hidden tab's cards. With its socket closed, a game that nobody watches waits.
  document.addEventListener("visibilitychange", () => (document.hidden ? close() : open()));
  open();
  return {
    send,
    resume() {
      wanted = true;
      open();
    },
    stop() {
      wanted = false;
      close();
      connectionLost(open, false);
    },
  };
}
