// The public API.

import { token } from "./session.js";

/** @typedef {import("./types.js").Json} Json */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

const PATIENCE_MS = 20_000;

/** An error that the server answered, or with status 0 that it did not answer. */
export class Problem extends Error {
  /** @param {Json} body */
  constructor(body) {
    super(body.detail);
    /** @type {number} */
    this.status = body.status;
    /** @type {string} */
    this.code = body.code;
    this.body = body;
  }

  /** Whether the same request may work later. */
  get isTransient() {
    return this.status === 0 || this.status === 429 || this.status > 500;
  }
}

/**
 * @param {string} path
 * @param {Query} [query] Empty values are left out.
 */
export function url(path, query = {}) {
  const given = Object.entries(query).filter(
    ([, value]) => value !== null && value !== undefined && value !== "",
  );
  const search = new URLSearchParams(
    given.map(([name, value]) => [name, String(value)]),
  ).toString();
  return search ? `${path}?${search}` : path;
}

/** Browsers offer `randomUUID` only over HTTPS, which a venue's own network lacks. */
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

const unreachable = () =>
  new Problem({ status: 0, code: "offline", detail: "The server cannot be reached." });

/**
 * @param {string} path
 * @param {RequestInit} [init] With `credentials: "omit"`, the token is not sent.
 */
export async function request(path, init = {}) {
  const headers = new Headers(init.headers);
  if (token() && init.credentials !== "omit") headers.set("Authorization", `Bearer ${token()}`);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(path, { signal, ...init, headers }).catch(() => null);
  if (!response) throw unreachable();
  if (response.ok) return response;
  const fallback = {
    status: response.status,
    code: "unknown",
    detail: `The server answered ${response.status}.`,
  };
  throw new Problem(await response.json().catch(() => fallback));
}

/**
 * @param {Response} response
 * @returns {Promise<any>}
 */
function read(response) {
  if (response.status === 204) return Promise.resolve(null);
  return response.json().catch(() => Promise.reject(unreachable()));
}

/**
 * @param {string} path
 * @param {Query} [query]
 */
export async function get(path, query) {
  return read(await request(url(path, query)));
}

/**
 * What the public would get, for a page that may be projected or pinned up.
 * @type {typeof get}
 */
export async function getAsPublic(path, query) {
  return read(await request(url(path, query), { credentials: "omit" }));
}

/**
 * The items of every page of a list.
 * @param {string} path
 * @param {Query} [query]
 */
export async function all(path, query = {}, getPage = get) {
  /** @type {any[]} */
  const items = [];
  let after = query.after;
  do {
    const page = await getPage(path, { limit: 1000, ...query, after });
    items.push(...page.items);
    after = page.next;
  } while (after);
  return items;
}

/**
 * @param {"POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {Json | string | Blob} [body] Text and files go as they are.
 * @param {string} [key] An idempotency key.
 */
export async function send(method, path, body, key) {
  const isRaw = typeof body === "string" || body instanceof Blob;
  const headers = new Headers({
    "Content-Type": isRaw ? "application/octet-stream" : "application/json",
  });
  if (key) headers.set("Idempotency-Key", key);
  return read(await request(path, { method, headers, body: isRaw ? body : JSON.stringify(body) }));
}

/**
 * Saves an answer as a file. A plain link could not send the token.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const file = await (await request(path, { signal: null })).blob();
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
