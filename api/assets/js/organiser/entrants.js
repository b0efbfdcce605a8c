// Entering, dropping and correcting players.

import { h } from "../core/dom.js";
import { itemList } from "../core/lists.js";
import {
  actionButton,
  badge,
  button,
  empty,
  field,
  form,
  formSheet,
  link,
  panel,
  select,
} from "../core/parts.js";
import { dotted, named, words } from "../core/words.js";
import { lastRound } from "../tournament/event.js";
import { showLink } from "./access.js";
import { deckList } from "./deck-list.js";
import { confirmFirst, numberBox, numberIn } from "./desk.js";
import { entrantLink } from "./entrant-links.js";
import { sayIfLate } from "./latecomers.js";
import { pickReturning } from "./returning.js";
import { rosterSheet } from "./roster.js";
import { signUpPanel } from "./sign-ups.js";

/** @import { Entrant } from "../core/types.js" */
/** @typedef {import("./desk.js").Desk} Desk */

const DIVISIONS = named(["junior", "senior", "masters"]);
const birthYearBox = () => numberBox(1900, new Date().getFullYear());

/** @param {() => Desk} current Gives the latest state, since the form is not redrawn. */
export function registration(current) {
  const name = h("input", { required: true, maxlength: 120, autocomplete: "off" });
  const [playerId, born] = [h("input", { autocomplete: "off" }), birthYearBox()];
  const submit = async () => {
    const desk = current();
    const isLate = lastRound(desk.tournament) > 0;
    await desk.act({
      type: "register",
      name: name.value,
      external_id: playerId.value.trim() || undefined,
      birth_year: numberIn(born),
      late: isLate,
    });
    sayIfLate(desk);
    element.reset();
    name.focus();
  };
  const element = form(
    "Enter the player",
    submit,
    field("Name", name),
    field("Player ID", playerId, "Optional. It joins this event to their history."),
    field("Birth year", born, "Optional. It gives the division, and hides a child's surname."),
  );
  const several = h(
    "div",
    { class: "row" },
    button("Paste a roster", () => rosterSheet(current())),
    // An organiser's link is for one event, so it has no earlier ones.
    current().may("host") && actionButton("Pick returning players", () => pickReturning(current())),
  );
  return h(
    "div",
    { class: "stack" },
    signUpPanel(current),
    panel("Enter players", several, h("h3", {}, "One at a time"), element),
  );
}

/**
 * @param {Desk} desk
 * @param {Entrant[]} entrants
 */
export function entrantsPanel(desk, entrants) {
  const items = entrants
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map((who) => ({
      title: [
        link(`/players/${who.player}`, who.name),
        who.status !== "active" && [" ", badge(words(who.status), "warn")],
      ],
      details: dotted(
        words(who.division),
        who.external_id,
        who.late && "late",
        who.deck_name ?? (who.has_deck_list && "has a deck list"),
      ),
      actions: desk.tournament.status === "open" && actions(speakingOf(desk, who), who),
    }));
  if (items.length === 0) return panel("Entrants", empty("Nobody is entered yet."));
  const { id, status } = desk.tournament;
  const playing = entrants.filter((who) => who.status === "active").length;
  const summary = h(
    "div",
    { class: "row spread" },
    h(
      "p",
      {},
      dotted(`${entrants.length} entered`, playing < entrants.length && `${playing} still playing`),
    ),
    status === "open" &&
      desk.may("organiser") &&
      link(`/tournaments/${id}/links`, "Print their links", "button"),
  );
  return panel("Entrants", summary, itemList(items));
}

/**
 * The desk, with refusals that call this entrant by name. A tournament's rules know only numbers.
 * @param {Desk} desk
 * @param {Entrant} who
 * @returns {Desk}
 */
function speakingOf(desk, { entrant, name }) {
  const rename = (/** @type {Error} */ error) => {
    error.message = error.message.replace(new RegExp(`\\bEntrant ${entrant}\\b`), () => name);
    throw error;
  };
  return { ...desk, act: (...actions) => desk.act(...actions).catch(rename) };
}

/**
 * @param {Desk} desk
 * @param {Entrant} who
 */
function actions(desk, who) {
  const { entrant, name, status } = who;
  const about = (/** @type {string} */ label) => ({
    "aria-label": `${label}: ${name}`,
    "data-key": `${label}-${entrant}`,
  });
  const asking = (/** @type {"drop" | "reinstate"} */ type, /** @type {string} */ consequence) => {
    const [label, act] = [words(type), () => desk.act({ type, entrant })];
    return button(label, () => confirmFirst(label, consequence, act), about(label));
  };
  const change =
    status === "active"
      ? asking("drop", `${name} is paired no more. A table in this round still needs its result.`)
      : desk.may("judge") && asking("reinstate", `${name} takes a loss for each round missed.`);
  const giveLink = async () =>
    showLink(
      `The page of ${name}`,
      await entrantLink(desk.tournament.id, entrant),
      "Whoever has this link acts as this player. You can revoke it under Access.",
    );
  const mayDisqualify = desk.may("judge") && desk.isRunHere && status !== "disqualified";
  return [
    desk.may("organiser") && actionButton("Link", giveLink, about("Link")),
    desk.may("judge") && actionButton("Deck", () => deckList(desk, who), about("Deck")),
    desk.may("organiser")
      ? button("Edit", () => edit(desk, who), about("Edit"))
      : mayDisqualify && button("Disqualify", () => disqualify(desk, who), about("Disqualify")),
    desk.isRunHere && change,
  ];
}

/**
 * @param {Desk} desk
 * @param {Entrant} who
 * @param {() => void} [done]
 */
function disqualify(desk, { entrant, name }, done) {
  const consequence = `${name} leaves the standings, and loses the match being played.`;
  confirmFirst("Disqualify", consequence, () =>
    desk.act({ type: "disqualify", entrant }).then(done),
  );
}

/**
 * @param {Desk} desk
 * @param {Entrant} who
 */
function edit(desk, who) {
  const { entrant, name } = who;
  const fullName = h("input", { required: true, maxlength: 120, autocomplete: "off", value: name });
  const playerId = h("input", { autocomplete: "off", value: who.external_id });
  const born = birthYearBox();
  const division = select([["", "As now, or by a new birth year"], ...DIVISIONS], "");
  const late = select(
    [
      ["", "No"],
      ["true", "Yes"],
    ],
    who.late ? "true" : "",
  );
  const byes = numberBox(0, 3, who.earned_byes);
  const submit = () =>
    desk.act({
      type: "change_entry",
      entrant,
      name: changed(fullName, name),
      external_id: changed(playerId, who.external_id),
      birth_year: numberIn(born),
      division: division.value || (desk.isRunHere ? undefined : who.division),
      late: Boolean(late.value),
      earned_byes: numberIn(byes),
    });
  const fields = [
    field("Name", fullName),
    field("Birth year", born, "Leave it empty to keep the one on record."),
    desk.isRunHere && [
      field("Player ID", playerId),
      field("Division", division, `Now ${words(who.division)}.`),
      field("Late", late, "It ranks them below punctual players on the same points."),
      field("Earned byes", byes),
      who.status !== "disqualified" &&
        h(
          "div",
          {},
          button("Disqualify", () => disqualify(desk, who, () => dialog.close())),
        ),
    ],
  ];
  const dialog = formSheet(name, "Save", submit, fields);
}

/**
 * What is typed in the box, unless it is empty or as before.
 * @param {HTMLInputElement} box
 * @param {string | null} [before]
 */
function changed(box, before) {
  const typed = box.value.trim();
  return typed === "" || typed === before ? undefined : typed;
}
