// A match's result: amending it, signing it, and releasing the hidden cards.

import { newKey, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, field, formSheet, panel, select } from "../core/parts.js";
import { rulesetOf } from "../core/rulesets.js";
import { dotted, resultText, seatName, words } from "../core/words.js";
import { NOT_A_SCORERS, REASONS } from "../mend/others.js";
import { signatures } from "../score/paperwork.js";
import { previewSheet } from "./preview.js";

/** @typedef {import("./preview.js").Bench} Bench */

/** @param {string} ending */
const endingName = (ending) => REASONS[ending] ?? words(ending);

/** @param {Bench} bench */
export function resultPanel(bench) {
  const { match, isJudge } = bench;
  const { result, played_result: played } = match;
  if (!result || !isJudge || match.void) return null;
  const isAmended = played && JSON.stringify(played) !== JSON.stringify(result);
  const asPlayed = isAmended && `As played: ${resultText({ ...match, result: played })}`;
  return panel(
    "Result",
    h(
      "p",
      {},
      h("strong", {}, resultText(match)),
      h("br"),
      h("small", {}, dotted(endingName(result.reason), asPlayed)),
    ),
    signatures(match, (seat) => sign(bench, seat)),
    h(
      "div",
      { class: "row" },
      button("Amend the result", () => amend(bench)),
      !match.released && button("Show the hidden cards", () => release(bench)),
    ),
  );
}

/** @param {Bench} bench */
function amend(bench) {
  const { match } = bench;
  /** @type {[string | number, string][]} */
  const players = match.seats.map((_, seat) => [seat, seatName(match, seat)]);
  const winner = select(
    [["", "Choose…"], ...players, ["draw", "Nobody: a tie"], ["double_loss", "Nobody: all lose"]],
    "",
    { required: true },
  );
  const endings = (rulesetOf(match.ruleset)?.endings ?? Object.keys(REASONS)).filter(
    (ending) => ending === "penalty" || !NOT_A_SCORERS.includes(ending),
  );
  const ending = select(
    endings.map((one) => [one, endingName(one)]),
    "reported",
  );
  const scores = (match.best_of > 1 ? players : []).map(([, name]) => {
    const box = h("input", { type: "number", min: 0, max: match.best_of });
    return { box, element: field(`Games won by ${name}`, box) };
  });
  const reason = h("input", { required: true, maxlength: 2000 });
  const body = () => ({
    reason: reason.value,
    result: {
      ...(/^\d/.test(winner.value) ? { winner: Number(winner.value) } : { outcome: winner.value }),
      reason: ending.value,
      games_won: scores.some(({ box }) => box.value)
        ? scores.map(({ box }) => Number(box.value))
        : undefined,
    },
  });
  previewSheet(
    bench,
    { title: "Amendment", confirm: "Amend the result", route: "amendments", body },
    field("Winner", winner),
    field("How it ended", ending),
    scores.length > 0 && [
      h(
        "div",
        { class: "fields compact" },
        scores.map(({ element }) => element),
      ),
      h("small", {}, "If these are left empty, the old and the new winner exchange their games."),
    ],
    field("Reason", reason, "For judges. It stays out of the public record."),
  );
}

/**
 * @param {Bench} bench
 * @param {number} seat
 */
function sign({ match, show }, seat) {
  const key = newKey();
  const submit = async () => {
    const body = { seat, expected_seq: match.seq };
    await send("POST", `/v1/matches/${match.id}/confirmations`, body, key);
    await show();
  };
  const text = `${seatName(match, seat)} has signed the slip for: ${resultText(match)}.`;
  formSheet("Signature", "Record the signature", submit, h("p", {}, text));
}

/** @param {Bench} bench */
function release({ match, show }) {
  const key = newKey();
  const submit = async () => {
    const actions = [{ type: /** @type {const} */ ("release_secrets") }];
    await send("POST", `/v1/matches/${match.id}/actions`, { actions }, key);
    await show();
  };
  const warning = "Everyone who can see the match then sees its hands and deck lists, for good.";
  formSheet("Show the hidden cards", "Show them", submit, h("p", {}, warning));
}
