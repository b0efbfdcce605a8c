// A player enters themselves, waits for the organiser, and goes on to their own page.

import { get, newKey, send } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { itemList } from "../core/lists.js";
import { heading, page, pathId } from "../core/page.js";
import { badge, button, empty, field, form, link, panel } from "../core/parts.js";
import { accessLink, grant, recall, remember } from "../core/session.js";
import { dotted, rulesetName } from "../core/words.js";
import { numberBox, numberIn } from "../organiser/desk.js";
import { eventDay } from "../tournament/event.js";
import { watchTournament } from "../tournament/live.js";

/** @import { Schema } from "../core/types.js" */
/** @typedef {{id: string, token: string, name: string, hasArrived?: boolean}} SignUp */
/** @typedef {SignUp & {status: Schema<"SignUpStatus">}} Answered */

const id = pathId();
const path = /** @type {const} */ (`/v1/tournaments/${id}`);

/** @type {Record<Answered["status"], [string, import("../core/parts.js").Tone, string]>} */
const STATUSES = {
  waiting: ["Waiting", "warn", "Your own page opens here once the organiser accepts you."],
  accepted: ["Entered", "good", ""],
  declined: ["Declined", "bad", "The organiser did not accept this. Ask at the desk."],
  lapsed: ["Lapsed", "plain", "This was not accepted in time. Sign up again, or ask at the desk."],
};

/** @returns {SignUp[]} Several, since a parent may sign up each child on one phone. */
const signUps = () => recall(`sign-ups.${id}`) ?? [];
const keep = (/** @type {SignUp[]} */ list) =>
  remember(`sign-ups.${id}`, list.length > 0 ? list : null);
const ownPage = (/** @type {SignUp} */ { token }) => accessLink(`/tournaments/${id}/me`, token);

/** Takes the link's secret out of the address, as is done with a token. */
function takeSecret() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("link");
  if (secret) remember(`sign-up-link.${id}`, secret);
  history.replaceState(null, "", location.pathname);
}

takeSecret();
page(async (main) => {
  const { name, ruleset, date } = await get(path);
  const body = h("div", { class: "stack" });
  let [wantsForm, redraw] = [false, () => {}];
  let reload = async () => {};
  const entry = entryForm(() => {
    wantsForm = false;
    return reload();
  });
  const another = () => {
    wantsForm = true;
    redraw();
  };
  addEventListener("hashchange", () => {
    takeSecret();
    redraw();
  });
  await watchTournament(id, load, ([{ open }, mine], refresh) => {
    reload = refresh;
    if (arrive(mine)) return;
    redraw = () => {
      const maySignUp = open && recall(`sign-up-link.${id}`) !== null;
      const isBusy = mine.some(({ status }) => status === "waiting" || status === "accepted");
      const more = maySignUp && isBusy && !wantsForm && button("Sign up someone else", another);
      fill(
        body,
        mine.length > 0 && panel("Your sign-up", progress(mine, refresh), more),
        maySignUp && (wantsForm || !isBusy) && entry,
        !maySignUp && !isBusy && unavailable(open),
      );
    };
    redraw();
  });
  const top = heading(name, dotted(rulesetName(ruleset), eventDay(date)));
  fill(main, h("div", { class: "signing-up" }, top, body));
});

function load() {
  /** @type {(signUp: SignUp) => Promise<Answered>} */
  const answered = async (signUp) => ({
    ...signUp,
    ...(await get(`${path}/sign-ups/${signUp.id}`)),
  });
  return Promise.all([get(`${path}/sign-up-link`), Promise.all(signUps().map(answered))]);
}

/**
 * Opens the page of a player who has just been accepted, unless this browser is also another
 * player's, or is signed in as staff.
 * @param {Answered[]} mine
 */
function arrive(mine) {
  const [only, ...others] = mine.filter(({ status }) => ["waiting", "accepted"].includes(status));
  if (only?.status !== "accepted" || only.hasArrived || others.length > 0) return false;
  if (!["entrant", "seat"].includes(grant()?.role ?? "entrant")) return false;
  keep([{ id: only.id, token: only.token, name: only.name, hasArrived: true }]);
  location.replace(ownPage(only));
  return true;
}

/**
 * @param {Answered[]} mine
 * @param {() => unknown} refresh
 */
function progress(mine, refresh) {
  const items = mine.map((signUp) => {
    const [label, tone, details] = STATUSES[signUp.status];
    const forget = () => {
      const rest = signUps().filter((other) => other.id !== signUp.id);
      const isIn = (/** @type {SignUp} */ { id }) =>
        mine.some((it) => it.id === id && it.status === "accepted");
      // Whoever is left has not just been accepted, so their page must not open.
      keep(rest.map((other) => ({ ...other, hasArrived: isIn(other) })));
      refresh();
    };
    return {
      title: [h("strong", {}, signUp.name), " ", badge(label, tone)],
      details,
      actions: signUp.status !== "waiting" && [
        signUp.status === "accepted" && link(ownPage(signUp), "Open their page", "button primary"),
        button("Forget", forget, { class: "quiet", "aria-label": `Forget: ${signUp.name}` }),
      ],
    };
  });
  return h("div", { role: "status" }, itemList(items));
}

/** @param {boolean} isOpen */
function unavailable(isOpen) {
  const event = link(`/tournaments/${id}`, "See the event", "button");
  return isOpen
    ? empty("This needs the sign-up link.", "Scan the organiser's QR code.", event)
    : empty("Sign-up is closed.", "Ask the organiser to enter you.", event);
}

/** @param {() => Promise<void>} sent */
function entryForm(sent) {
  const name = h("input", { required: true, maxlength: 120, autocomplete: "name" });
  const playerId = h("input", { maxlength: 120, autocomplete: "off" });
  const born = numberBox(1900, new Date().getFullYear());
  let attempt = { text: "", key: "" };
  const submit = async () => {
    const body = {
      link: recall(`sign-up-link.${id}`),
      name: name.value.trim(),
      external_id: playerId.value.trim() || undefined,
      birth_year: numberIn(born),
    };
    // A retry after a lost reply keeps its key, so that nobody waits twice.
    const text = JSON.stringify(body);
    if (text !== attempt.text) attempt = { text, key: newKey() };
    const signUp = await send("POST", `${path}/sign-ups`, body, attempt.key);
    keep([...signUps(), { ...signUp, name: body.name }]);
    attempt.text = "";
    element.reset();
    await sent();
  };
  const element = form(
    "Sign up",
    submit,
    field("Name", name, "Your first name and surname."),
    field("Player ID", playerId, "Optional. It joins this event to your history."),
    field(
      "Birth year",
      born,
      "Optional for adults. It gives your division, and hides a child's surname in public.",
    ),
  );
  return panel("Sign up to play", element);
}
