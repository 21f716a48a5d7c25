// Calls to /v1.

import { sleep } from "./dom.js";
import { connectionLost } from "./notify.js";

/** A refusal, as the API's problem document. */
export class Problem extends Error {
  /** @param {{status: number, code: string, detail?: string, pointer?: string} & Record<string, any>} members */
  constructor(members) {
    super(members.detail ?? members.code);
    this.status = members.status;
    this.code = members.code;
    this.pointer = members.pointer;
    this.members = members;
  }
}

/**
 * Whether the connection, a proxy or Herald itself has failed, so that the same request may work later.
 * @param {unknown} error
 */
const isPassing = (error) =>
  error instanceof Problem &&
  ([0, 408, 429].includes(error.status) || error.status >= 500 || error.code === "unavailable");

/**
 * Whether the reader's credential has ended, or what it opens is gone.
 * @param {unknown} error
 */
export const isFinal = (error) =>
  error instanceof Problem && [401, 403, 404].includes(error.status) && !isPassing(error);

/** @param {unknown} error */
export const isRevoked = (error) => error instanceof Problem && error.code === "invalid_token";

/**
 * Reads something, however long that keeps failing for a reason that may pass.
 * @template T
 * @param {() => Promise<T>} read
 */
export async function patiently(read) {
  try {
    for (let failures = 0; ; failures++) {
      try {
        return await read();
      } catch (error) {
        if (!isPassing(error)) throw error;
      }
      connectionLost(read, true);
      // Spread out, since a whole hall may have failed at once.
      await sleep(Math.min(1000 * 2 ** failures, 4000) * (0.5 + Math.random()));
    }
  } finally {
    connectionLost(read, false);
  }
}

/**
 * @typedef {object} Options
 * @property {string | null} [token] A seat token. Without one, the session cookie speaks.
 * @property {string | number} [ifMatch] An ETag, or a version.
 * @property {string} [key] The Idempotency-Key, for a command that is kept across a reload.
 * @property {number} [tries] How often to send it while the connection is down.
 */

const TRIES = 8;
const PASSING = [408, 502, 503, 504];

/** Plain HTTP has no `crypto.randomUUID`. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Sends a request, again if its answer is lost. A POST keeps one Idempotency-Key, so it counts once.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] A `Blob` or a string goes as it is, anything else as JSON.
 * @param {Options} options
 * @returns {Promise<{data: any, etag: string | null}>}
 */
export async function request(method, path, body, { token, ifMatch, key = newKey(), tries = TRIES } = {}) {
  const raw = body === undefined || body instanceof Blob || typeof body === "string";
  const headers = new Headers({ "X-Herald-Page": "1" });
  if (!raw) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (method === "POST") headers.set("Idempotency-Key", key);
  if (ifMatch !== undefined) headers.set("If-Match", /^\d+$/.test(`${ifMatch}`) ? `"${ifMatch}"` : `${ifMatch}`);
  // A stalled connection may never fail by itself. A file gets longer, since it may be large.
  const patience = body instanceof Blob ? 120_000 : 20_000;

  try {
    for (let tried = 1; ; tried++) {
      const signal = AbortSignal.timeout(patience);
      const answer = await fetch(path, { method, headers, signal, body: raw ? body : JSON.stringify(body) })
        .then(async (response) => ({ response, text: await response.text() }))
        .catch(() => null);
      if (answer && (!PASSING.includes(answer.response.status) || tried >= tries)) return readAnswer(answer);
      if (tried >= tries) throw new Problem({ status: 0, code: "offline" });
      connectionLost(headers, true);
      await sleep(Math.min(250 * 2 ** tried, 4000));
    }
  } finally {
    connectionLost(headers, false);
  }
}

/**
 * Whatever stands between the reader and Herald may refuse too, with no problem document.
 * @param {{response: Response, text: string}} answer
 */
export function readAnswer({ response, text }) {
  const json = text !== "" && response.headers.get("Content-Type")?.includes("json");
  const data = json ? JSON.parse(text) : text;
  if (!response.ok) throw new Problem(json ? data : { status: response.status, code: "unavailable" });
  return { data, etag: response.headers.get("ETag") };
}

/**
 * As `request`, for the body alone.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Options} [options]
 */
export const api = async (method, path, body, options) => (await request(method, path, body, options)).data;

/**
 * An address that an `EventSource` or a `WebSocket`, which send no header, can open as the bearer of `token`.
 * @param {string} path
 * @param {string | null} [token]
 */
export async function withTicket(path, token) {
  const url = new URL(path, location.href);
  url.searchParams.set("ticket", (await api("POST", "/v1/tickets", { path: url.pathname }, { token })).ticket);
  return url;
}
