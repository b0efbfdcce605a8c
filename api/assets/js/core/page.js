// What every page does first: find who is looking, draw the navigation, and show any failure.

import { Problem, all, get } from "./api.js";
import { fill, h } from "./dom.js";
import { empty, toast } from "./parts.js";
import { loadRulesets } from "./rulesets.js";
import { grant, may, remember, setToken, takeTokenFromLink, token } from "./session.js";
import { words } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

/** The id in a path such as `/matches/{id}/score`. */
export const pathId = () => location.pathname.split("/")[2];

/** @param {(main: HTMLElement) => unknown} draw */
export async function page(draw) {
  const main = /** @type {HTMLElement} */ (document.getElementById("main"));
  // A link that differs only after the # does not reload the page, so reload to use its token.
  addEventListener("hashchange", () => location.hash.includes("token=") && location.reload());
  await Promise.all([identify(), loadRulesets()]);
  navigation();
  try {
    await draw(main);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fill(main, failure(error));
  }
}

/**
 * A page's heading, which also names the browser's tab.
 * @param {string} title
 * @param {Child} [subtitle]
 * @param {Child} [actions]
 */
export function heading(title, subtitle, actions) {
  document.title = `${title} · Matchbook`;
  const text = h("div", {}, h("h1", {}, title), subtitle && h("p", { class: "muted" }, subtitle));
  return h(
    "header",
    { class: "heading" },
    text,
    actions && h("div", { class: "row no-print" }, actions),
  );
}

/** @param {string} who Such as "a judge of this match". */
export function needsAccess(who, advice = "Open the link or QR code that the organiser gave you.") {
  const link = h("a", { class: "button", href: "/access" }, "Enter a token");
  return empty(`This page is for ${who}.`, advice, link);
}

export const needsAdmin = () =>
  needsAccess("the admin", "The token is in the file that the server names when it starts.");

async function identify() {
  takeTokenFromLink();
  if (!token()) return;
  try {
    const held = await get("/v1/me");
    const hosted = held.role === "host" ? await all("/v1/me/tournaments") : [];
    remember("grant", { ...held, hosted: hosted.map(({ id }) => id) });
  } catch (error) {
    if (error instanceof Problem && error.isTransient) return;
    setToken(null);
    toast("Your token is unknown or has been revoked, so you are signed out.", "bad");
  }
}

function navigation() {
  const held = grant();
  const links = [["/", "Home"]];
  if (held?.role === "viewer")
    links.push([
      held.match ? `/matches/${held.match}` : `/tournaments/${held.tournament}`,
      "Watch",
    ]);
  else if (held?.match) links.push([`/matches/${held.match}/score`, "My match"]);
  else if (held?.entrant) links.push([`/tournaments/${held.tournament}/me`, "My page"]);
  else if (held?.tournament) links.push([`/tournaments/${held.tournament}/organise`, "My event"]);
  if (held && may("judge", held)) links.push(["/judge", "Calls"]);
  links.push(["/access", held ? words(held.role) : "Sign in"]);
  const current = (/** @type {string} */ href) => (href === location.pathname ? "page" : null);
  const nav = /** @type {HTMLElement} */ (document.getElementById("site-nav"));
  fill(
    nav,
    links.map(([href, label]) => h("a", { href, "aria-current": current(href) }, label)),
  );
}

/** @param {Problem} problem */
function failure(problem) {
  const title = problem.status === 404 ? "Not found" : "This page cannot be shown";
  const way = problem.isTransient
    ? h("button", { onclick: () => location.reload() }, "Try again")
    : h("a", { class: "button", href: "/" }, "Go home");
  return [heading(title), empty(problem.message, null, way)];
}
