import { toast } from "../core/parts.js";
import { lastRound } from "../tournament/event.js";

/**
 * Says what follows for players who have just been entered after the start.
 * @param {import("./desk.js").Desk} desk
 */
export function sayIfLate({ tournament }) {
  if (lastRound(tournament) > 0)
    toast(
      "Entered late, with a loss for each round so far. Until this round starts, Seat latecomers gives them a place in it.",
    );
}
