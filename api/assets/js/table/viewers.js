import { grant, mayInMatch } from "../core/session.js";
import { seatName } from "../core/words.js";

/**
 * The viewers as whom this token may see a match, as options for `select`.
 * @param {import("../core/types.js").Match} match
 */
export function viewersOf(match) {
  /** @type {[string, string][]} */
  const options = [["public", "As the public"]];
  const isJudge = mayInMatch("judge", match);
  match.seats.forEach((_, seat) => {
    if (isJudge || (mayInMatch("seat", match) && grant()?.seat === seat))
      options.push([`seat-${seat}`, `As ${seatName(match, seat)}`]);
  });
  if (mayInMatch("scorer", match)) options.push(["scorer", "As the scorer"]);
  if (isJudge) options.push(["judge", "As a judge: every card"]);
  if (match.released || match.viewer === "released")
    options.push(["released", "With the released cards"]);
  return options;
}
