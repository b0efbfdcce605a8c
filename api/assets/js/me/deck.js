// A player's own deck list.

import { Problem, all } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { badge, button, field, formSheet, notice, panel, select, toast } from "../core/parts.js";
import { rulesetOf } from "../core/rulesets.js";
import { dotted, when, withQuotes, words } from "../core/words.js";

/** @import { Own } from "./own.js" */

/** @param {Own} own */
const takesLists = (own) => rulesetOf(own.tournament.ruleset)?.deck_lists;

/** @param {Own} own */
export const missesList = (own) =>
  Boolean(takesLists(own)) &&
  own.may.register_deck &&
  own.decks.length < Math.max(1, own.tournament.sides.length);

/** @param {string | null} side */
const listName = (side) => (side ? `${words(side)} list` : "Deck list");

/**
 * @param {{side?: string | null, line: number | null, message: string}[]} problems
 * @param {(side?: string | null) => string | undefined} textOf
 */
function problemList(problems, textOf) {
  // Nobody can count lines in a phone's text box, so the line itself is quoted.
  const items = problems.map(({ side, line, message }) => {
    const quoted = line !== null && textOf(side)?.split("\n")[line - 1]?.trim();
    const where = quoted && !message.includes(quoted) && `“${quoted}”`;
    return h("li", {}, dotted(side && listName(side), where, withQuotes(message)));
  });
  return h("ul", { class: "sentences" }, items);
}

/** @param {Own} own */
export function deckPanel(own) {
  const { decks, may, deck_deadline: deadline } = own;
  if (!takesLists(own) || decks.length === 0) return null;
  const lists = decks.map(({ side, text, problems }) => [
    problems.length > 0 &&
      notice(
        "warn",
        h("strong", {}, "Check this, or show it to a judge:"),
        problemList(problems, () => text),
      ),
    h(
      "details",
      {},
      h("summary", {}, `See my ${listName(side).toLowerCase()}`),
      h("blockquote", {}, text),
    ),
  ]);
  const until = deadline ? `until ${when(deadline)}, or ` : "until ";
  return panel(
    "My deck",
    h("div", {}, badge("Handed in", "good")),
    lists,
    may.register_deck && [
      button("Change my list", () => askForList(own), { "data-key": "change-list" }),
      h("small", {}, `You can change it ${until}your first table.`),
    ],
  );
}

/** @param {Own} own */
export async function askForList(own) {
  const { sides, ruleset } = own.tournament;
  const lists = (sides.length > 0 ? sides : [null]).map((side) => {
    const text = own.decks.find((deck) => deck.side === side)?.text;
    const plain = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
    return { side, box: h("textarea", { rows: 8, required: true, ...plain }, text) };
  });
  const [themes, found] = [h("div"), h("div")];
  const submit = async () => {
    const bySide = Object.fromEntries(lists.map(({ side, box }) => [side, box.value]));
    const sent = sides.length > 0 ? { decks: bySide } : { deck: lists[0].box.value };
    fill(found);
    try {
      await own.act({ type: "register_deck", ...sent });
    } catch (error) {
      const problems = error instanceof Problem ? (error.body.deck_problems ?? []) : [];
      if (problems.length === 0) throw error;
      fill(
        found,
        notice(
          "warn",
          problemList(problems, (side) => bySide[String(side ?? null)]),
        ),
      );
      requestAnimationFrame(() => found.scrollIntoView({ block: "center" }));
      const kept = own.decks.length > 0 ? "Your earlier list still counts." : "";
      throw new Problem({ detail: `Not handed in yet. Fix the list and try again. ${kept}` });
    }
    toast("Your list is handed in.");
  };
  const hint =
    "Paste it, or type a line for each card, such as “4 Name”. Only staff can read it, unless the organiser publishes the lists.";
  const fields = lists.map(({ side, box }) => field(listName(side), box, hint));
  formSheet("My deck list", "Hand it in", submit, themes, fields, found);

  // The form works without these, so it does not wait for them.
  const named = sides.length > 0 ? [] : await all(`/v1/rulesets/${ruleset}/decks`).catch(() => []);
  if (named.length === 0) return;
  /** @type {[string, string][]} */
  const options = named.map(({ list, name }) => [list, name]);
  const onchange = () => menu.value && (lists[0].box.value = menu.value);
  const menu = select([["", "No, my own"], ...options], "", { onchange });
  fill(themes, field("Is it a theme deck?", menu));
}
