// A player's request to take back their last play, and the answers to it. These are sent at once
// and never queued, because they hold only for the table that is on the screen.

import { newKey, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { actionButton, notice } from "../core/parts.js";
import { grant } from "../core/session.js";
import { seatName, withNames } from "../core/words.js";

/** @import { Match, Schema } from "../core/types.js" */
/** @typedef {{match: Match, refresh: () => unknown}} Desk */

/**
 * The button for a player whose play is the last one.
 * @param {Desk} desk
 * @param {Schema<"Play"> | undefined} last
 */
export function askButton({ match, refresh }, last) {
  if (!last || grant()?.role !== "seat" || last.seat !== grant()?.seat || match.take_back)
    return null;
  return actionButton(`Ask to take back ${withNames(match, last.name)}`, async () => {
    await send("POST", `/v1/matches/${match.id}/take-backs`, { seq: last.seq }, newKey());
    await refresh();
  });
}

/**
 * The open request, with the answers that this token can give.
 * @param {Desk} desk
 * @param {Schema<"Play"> | undefined} last
 */
export function requestNotice({ match, refresh }, last) {
  const request = match.take_back;
  if (!request) return null;
  const answer = (/** @type {string} */ label, /** @type {boolean} */ agree) => {
    const path = /** @type {const} */ (`/v1/matches/${match.id}/take-backs/${request.id}/answers`);
    const act = () => send("POST", path, { agree }, newKey()).finally(refresh);
    return actionButton(label, act, { class: agree ? "primary" : null });
  };
  const own = grant()?.seat ?? null;
  const play = last?.seq === request.from ? withNames(match, last.name) : "the last play";
  const who = own === request.seat ? "You ask" : `${seatName(match, request.seat)} asks`;
  const agreed = request.agreed_by.map((seat) => `${seatName(match, seat)} agrees. `).join("");
  const rule = own !== null && request.needs_staff ? "Call a judge or the scorer to grant it." : "";
  const answers = () => {
    if (own === null) return [answer("Grant it", true), answer("Decline", false)];
    if (own === request.seat) return answer("Withdraw", false);
    return [!request.agreed_by.includes(own) && answer("Agree", true), answer("Decline", false)];
  };
  return notice(
    "info",
    h("strong", {}, `${who} to take back ${play}.`),
    h("small", {}, `${agreed}${rule} It lapses if play goes on.`),
    h("div", { class: "row" }, answers()),
  );
}
