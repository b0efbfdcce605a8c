import { h } from "../core/dom.js";
import { heading } from "../core/page.js";
import { badge, tabs } from "../core/parts.js";
import { mayInMatch } from "../core/session.js";
import { matchTitle, resultText, rulesetName, when } from "../core/words.js";

/**
 * The top of each of a match's pages.
 * @param {import("../core/types.js").Match} match
 * @param {import("../core/dom.js").Child} [actions]
 */
export function matchHeading(match, actions) {
  const path = `/matches/${match.id}`;
  /** @type {[string, string][]} */
  const links = [[path, "Replay"]];
  if (mayInMatch("seat", match)) {
    const judging = mayInMatch("judge", match) ? "Judge" : "Call a judge";
    links.push([`${path}/score`, "Keep score"], [`${path}/judge`, judging]);
  }
  const subtitle = [
    badge(resultText(match), match.result ? "good" : "info"),
    ` ${rulesetName(match.ruleset)}${match.best_of > 1 ? `, best of ${match.best_of}` : ""}`,
    h("span", { class: "wide-only" }, ` · ${when(match.opened_at)}`),
    match.tournament && [" · ", h("a", { href: `/tournaments/${match.tournament}` }, "Tournament")],
  ];
  return [
    heading(matchTitle(match), subtitle, actions),
    links.length > 1 && tabs("This match", links, location.pathname),
  ];
}
