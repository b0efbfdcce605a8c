import { h } from "../core/dom.js";
import { heading } from "../core/page.js";
import { badge, link, notice, tabs } from "../core/parts.js";
import { may, mayInMatch } from "../core/session.js";
import { matchTitle, resultText, rulesetName, speakOf, timeOfDay, when } from "../core/words.js";

/** @import { Match } from "../core/types.js" */

/**
 * The top of each of a match's pages.
 * @param {Match} match
 * @param {import("../core/dom.js").Child} [actions]
 */
export function matchHeading(match, actions) {
  speakOf(match);
  const path = `/matches/${match.id}`;
  /** @type {[string, string][]} */
  const links = [[path, "Replay"]];
  if (mayInMatch("seat", match)) {
    const judging = mayInMatch("judge", match) ? "Judge" : "Call a judge";
    links.push([`${path}/score`, "Keep score"], [`${path}/judge`, judging]);
  }
  const subtitle = [
    // The server records a void match as a draw, so show "Void" in place of that result.
    match.void ? badge("Void", "warn") : badge(resultText(match), match.result ? "good" : "info"),
    ` ${rulesetName(match.ruleset)}${match.best_of > 1 ? `, best of ${match.best_of}` : ""}`,
    !match.result && match.extension_minutes > 0 && [" ", extension(match)],
    h("span", { class: "wide-only" }, ` · ${when(match.opened_at)}`),
    match.tournament && [" · ", h("a", { href: `/tournaments/${match.tournament}` }, "Tournament")],
  ];
  return [
    heading(matchTitle(match), subtitle, actions),
    links.length > 1 && tabs("This match", links, location.pathname),
    match.void && voidNotice(match),
  ];
}

/** @param {Match} match */
function extension({ extension_minutes: minutes, ends_at: end }) {
  return badge(`+${minutes} min${end ? `, until ${timeOfDay(end)}` : ""}`, "warn");
}

/** @param {Match} match */
export function voidNotice({ tournament }) {
  const page = `/tournaments/${tournament}`;
  const pairings = may("scorer", { tournament }) ? `${page}/organise` : page;
  const text = "This table was paired again, so the match counts nowhere. ";
  const shown = notice("warn", h("p", {}, text, link(pairings, "Find the new table")));
  return h("div", { class: "heading-note" }, shown);
}
