// The public API.

import { token } from "./session.js";

/** @import { Json, Schema } from "./types.js" */
/** @import { Answer, BodyOf, Item, Known, QueryOf } from "./routes.js" */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

const PATIENCE_MS = 20_000;

/** An error from the server. Status 0 means that the server could not be reached. */
export class Problem extends Error {
  /** @param {Partial<Schema<"Problem">>} body */
  constructor(body) {
    super(body.detail);
    this.status = body.status;
    this.code = body.code;
    this.body = body;
  }

  /** Whether the same request may work later. */
  get isTransient() {
    return this.status === 0 || this.status === 429 || (this.status ?? 0) > 500;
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

/** A new idempotency key. `randomUUID` needs HTTPS, which a venue's network often lacks. */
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
  // After the Back button, a browser would reuse an old answer, even one to another token.
  const response = await fetch(path, { signal, cache: "no-cache", ...init, headers }).catch(
    () => null,
  );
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
 * The body of an answer. The connection can still break while that arrives.
 * @param {Response} response
 * @param {"json" | "text" | "blob"} [form]
 * @returns {Promise<any>}
 */
export function read(response, form = "json") {
  if (response.status === 204) return Promise.resolve(null);
  return response[form]().catch(() => Promise.reject(unreachable()));
}

/**
 * @template {string} Path
 * @param {Known<"GET", Path>} path
 * @param {QueryOf<Path>} [query]
 * @returns {Promise<Answer<"GET", Path>>}
 */
export async function get(path, query) {
  return read(await request(url(path, query)));
}

/** @returns {Promise<Json>} The OpenAPI document, which does not list its own route. */
export const getDocument = async () => read(await request("/openapi.json"));

/**
 * Reads without the token, for a page that may be projected or pinned on a wall.
 * @type {typeof get}
 */
export async function getAsPublic(path, query) {
  return read(await request(url(path, query), { credentials: "omit" }));
}

/**
 * @template Path
 * @typedef {{items: Item<Path>[], next: string | null}} Page
 */

/**
 * One page of a list. Every list takes `limit` and `after`, which the type checker cannot see while
 * the path is still generic.
 * @template {string} Path
 * @param {Known<"GET", Path>} path
 * @param {Query} query
 * @param {(path: any, query: any) => Promise<any>} [read]
 * @returns {Promise<Page<Path>>}
 */
export const getPage = (path, query, read = get) => read(path, query);

/**
 * The items of every page of a list.
 * @template {string} Path
 * @param {Known<"GET", Path>} path
 * @param {QueryOf<Path>} [query]
 * @returns {Promise<Item<Path>[]>}
 */
export async function all(path, query, read = get) {
  const items = [];
  /** @type {string | null} */
  let after = null;
  do {
    /** @type {Page<Path>} */
    const page = await getPage(path, { limit: 1000, ...query, ...(after && { after }) }, read);
    items.push(...page.items);
    after = page.next;
  } while (after);
  return items;
}

/** @param {unknown} body */
const isTextOrFile = (body) => typeof body === "string" || body instanceof Blob;

/**
 * @template {"POST" | "PUT" | "PATCH" | "DELETE"} Method
 * @template {string} Path
 * @param {Method} method
 * @param {Known<Method, Path>} path
 * @param {BodyOf<Method, Path>} [body] Text and files are sent as they are, and the rest as JSON.
 * @param {string} [key] An idempotency key.
 * @returns {Promise<Answer<Method, Path>>}
 */
export async function send(method, path, body, key) {
  const isRaw = isTextOrFile(body);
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
  const file = await read(await request(path, { signal: null }), "blob");
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
