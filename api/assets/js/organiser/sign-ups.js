// The sign-up link, and the players who wait to be accepted.

import { all, get, newKey, send } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { itemList } from "../core/lists.js";
import { actionButton, badge, button, panel, toast } from "../core/parts.js";
import { counted, dotted } from "../core/words.js";
import { watchTournament } from "../tournament/live.js";
import { showLink } from "./access.js";
import { confirmFirst } from "./desk.js";
import { sayIfLate } from "./latecomers.js";

/** @import { Schema } from "../core/types.js" */
/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {Schema<"WaitingSignUp">} Waiting */
/** @typedef {(decisions: [Waiting, Schema<"SignUpVerdict">][]) => Promise<void>} Decide */

/** @param {() => Desk} current */
export function signUpPanel(current) {
  const { path, tournament } = current();
  const body = h("div", { class: "stack" });
  const load = () => Promise.all([get(`${path}/sign-up-link`), all(`${path}/sign-ups`)]);
  watchTournament(tournament.id, load, ([link, waiting], refresh) => {
    /** @type {Decide} */
    const decide = async (chosen) => {
      const decisions = chosen.map(([{ id }, decision]) => ({ sign_up: id, decision }));
      const sent = send("POST", `${path}/sign-up-decisions`, { decisions }, newKey());
      const { problems } = await sent.finally(() => Promise.all([refresh(), current().refresh()]));
      for (const { sign_up, message } of problems)
        toast(`${waiting.find(({ id }) => id === sign_up)?.name} still waits. ${message}`, "bad");
      if (chosen.filter(([, decision]) => decision !== "decline").length > problems.length)
        sayIfLate(current());
    };
    fill(body, linkControls(current(), link, refresh), waitingList(waiting, decide));
  });
  return panel("Sign-up", body);
}

/**
 * @param {Desk} desk
 * @param {Schema<"SignUpLink">} link
 * @param {() => Promise<void>} refresh
 */
function linkControls({ path, tournament }, { exists, open, secret }, refresh) {
  const show = (/** @type {string | null} */ shown) =>
    showLink(
      `Sign up for ${tournament.name}`,
      `${location.origin}/tournaments/${tournament.id}/sign-up#link=${shown}`,
      "Whoever has this link can ask to play. Nobody is entered until you accept them.",
    );
  const make = async () => {
    const made = await send("POST", `${path}/sign-up-link`, undefined, newKey());
    await refresh();
    await show(made.secret);
  };
  if (!exists)
    return [
      h("p", {}, "Players scan a QR code and enter themselves, and you accept them here."),
      h("div", {}, actionButton("Open sign-up", make, { class: "primary" })),
    ];
  const toggle = () => send("PATCH", `${path}/sign-up-link`, { open: !open }).then(refresh);
  const replace = () =>
    confirmFirst("Replace the link", "The old link stops working. Those who wait still do.", make);
  const state = !open
    ? "The link takes nobody until you reopen it."
    : secret
      ? "Players can sign up by the link."
      : "Only whoever made the link can show it. Replace it to get your own.";
  return [
    h("p", {}, open ? badge("Open", "good") : badge("Closed"), " ", state),
    h(
      "div",
      { class: "row" },
      open && secret && actionButton("Show the QR code", () => show(secret)),
      actionButton(open ? "Close sign-up" : "Reopen sign-up", toggle, { "data-key": "sign-up" }),
      button("Replace the link", replace),
    ),
  ];
}

/**
 * @param {Waiting[]} waiting
 * @param {Decide} decide
 */
function waitingList(waiting, decide) {
  if (waiting.length === 0) return null;
  const clear = waiting.filter(({ status }) => status === "new" || status === "known");
  const known = clear.filter(({ status }) => status === "known").map(({ name }) => name);
  const accept = () => decide(clear.map((who) => [who, verdictFor(who)]));
  const check = `Check that these returning players are who they say, since this event joins their history: ${known.join(", ")}.`;
  const acceptAll = () => (known.length > 0 ? confirmFirst("Accept all", check, accept) : accept());
  return [
    h(
      "div",
      { class: "row spread" },
      h("h3", {}, `${counted(waiting.length, "player")} waiting`),
      clear.length > 1 &&
        actionButton("Accept all", acceptAll, { class: "primary", "data-key": "accept-all" }),
    ),
    itemList(waiting.map((who) => waitingItem(who, decide))),
  ];
}

/** @param {Waiting} who */
const verdictFor = ({ status }) => (status === "known" ? "accept_returning" : "accept");

/**
 * @param {Waiting} who
 * @param {Decide} decide
 */
function waitingItem(who, decide) {
  const { id, name, external_id, birth_year, status } = who;
  const problem =
    status === "entered" ? "Someone with this name or player ID is entered already." : who.problem;
  const choice = (/** @type {string} */ label, /** @type {Schema<"SignUpVerdict">} */ verdict) =>
    actionButton(label, () => decide([[who, verdict]]), {
      "aria-label": `${label}: ${name}`,
      "data-key": `${label}-${id}`,
    });
  return {
    title: [
      name,
      " ",
      status === "known" && badge("Returning", "info"),
      problem && badge("Check", "warn"),
    ],
    details: dotted(
      external_id && `ID ${external_id}`,
      birth_year !== null && `born ${birth_year}`,
      problem,
    ),
    actions: [
      !problem && choice("Accept", verdictFor(who)),
      status !== "new" && choice("Accept as new", "accept_as_new"),
      choice("Decline", "decline"),
    ],
  };
}
