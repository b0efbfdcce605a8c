// This browser's token. It arrives in a link's fragment, which is never sent to a server, and it
// leaves only in the Authorization header, which another site cannot make the browser add.

/** @import { Grant } from "./types.js" */

const ROLES = ["entrant", "viewer", "seat", "scorer", "judge", "organiser", "host", "admin"];

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`matchbook.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null removes the saved value.
 */
export function remember(key, value) {
  if (value === null) localStorage.removeItem(`matchbook.${key}`);
  else localStorage.setItem(`matchbook.${key}`, JSON.stringify(value));
}

let isBorrowing = false;

/** @returns {string | null} */
export const token = () => (isBorrowing ? tokenInLink() : recall("token"));

const tokenInLink = () => new URLSearchParams(location.hash.slice(1)).get("token");

/** Has this page use the link's token or none, and leaves the browser's own as it is. */
export function borrowTokenFromLink() {
  isBorrowing = true;
}

/** @returns {Grant & {hosted?: string[]} | null} What the token allowed when the server was last asked. */
export const grant = () => recall("grant");

/** @param {string | null} secret */
export function setToken(secret) {
  remember("token", secret);
  remember("grant", null);
  // The scorekeeper's offline copies may hold hidden cards that the next token must not see.
  const kept = Object.keys(localStorage).filter((key) => key.startsWith("matchbook.kept."));
  kept.forEach((key) => localStorage.removeItem(key));
}

/** Takes a token out of the address, so that it is not bookmarked or shared by accident. */
export function takeTokenFromLink() {
  const secret = tokenInLink();
  if (!secret) return;
  if (secret !== token()) setToken(secret);
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * A link that signs its reader in and opens a page.
 * @param {string} path
 * @param {string} secret
 */
export function accessLink(path, secret) {
  return `${location.origin}${path}#token=${encodeURIComponent(secret)}`;
}

/**
 * Whether the token has at least this role in this match or tournament. This only decides which
 * controls to show: the server checks every request itself.
 * @param {Grant["role"]} role
 * @param {{match?: string | null, tournament?: string | null}} [scope]
 */
export function may(role, scope = {}) {
  const held = grant();
  if (!held || ROLES.indexOf(held.role) < ROLES.indexOf(role)) return false;
  if (held.role === "admin") return true;
  if (held.role === "host") {
    if (scope.tournament) return held.hosted?.includes(scope.tournament) ?? false;
    return !scope.match;
  }
  if (held.role === "entrant") return held.tournament === (scope.tournament ?? held.tournament);
  return held.match ? held.match === scope.match : held.tournament === scope.tournament;
}

/**
 * @param {Grant["role"]} role
 * @param {{id: string, tournament: string | null}} match
 */
export const mayInMatch = (role, match) =>
  may(role, { match: match.id, tournament: match.tournament });
