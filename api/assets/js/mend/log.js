// The scorekeeper's log: whole plays by name, the newest first, each of which staff can mend.

import { h } from "../core/dom.js";
import { actionButton, button, sheet } from "../core/parts.js";
import { mayInMatch } from "../core/session.js";
import { seatName, withNames } from "../core/words.js";
import { corrections } from "../judge/correction.js";
import { eventLine, isRoutine, turnOf } from "../table/log.js";

/** @import { Match, MatchEvent, Schema } from "../core/types.js" */
/** @typedef {Schema<"Play">} Play */
/** @typedef {{match: Match, events: MatchEvent[], refresh: () => unknown}} Desk */

const REMARK = /^(dispute_opened|ruled|appealed|reviewed|result_amended|take_back_\w+)$/;

/**
 * @param {Match} match
 * @param {Play} play
 */
export const playTitle = (match, { seat, name }) =>
  (seat === null ? "" : `${seatName(match, seat)}: `) + withNames(match, name);

/**
 * @param {Desk} desk
 * @param {import("./scoresheet.js").Scoresheet} scoresheet
 */
export function playLog(desk, scoresheet) {
  const { match } = desk;
  const bySeq = new Map([...scoresheet.earlier, ...desk.events].map((event) => [event.seq, event]));
  const events = [...bySeq.values()];
  const remarks = events.filter(({ type }) => REMARK.test(type));
  const items = [
    ...scoresheet.plays.map((play) => ({
      seq: play.seq,
      element: entry({ ...desk, events }, play),
    })),
    ...remarks.map((event) => ({ seq: event.seq, element: h("li", {}, lines(match, [event])) })),
  ].sort((a, b) => b.seq - a.seq);
  const listed = items.flatMap(({ seq, element }, index) => {
    const [event, newer] = [bySeq.get(seq), bySeq.get(items[index - 1]?.seq)];
    const isNewTurn = event && (!newer || turnOf(newer) !== turnOf(event));
    const title = event?.turn ? `Turn ${event.turn}` : "Set-up";
    const game = match.games.length > 1 && `Game ${event?.game}, `;
    return [isNewTurn && h("li", { class: "turn" }, game, title), element];
  });
  const isBehind = scoresheet.seq < match.seq;
  return [
    isBehind && h("p", { class: "muted" }, "The latest plays are on their way."),
    items.length > 0
      ? h("ol", { "aria-label": "The plays, the newest first" }, listed)
      : !isBehind && h("p", { class: "muted" }, "Nothing has been played."),
    scoresheet.hasEarlier && actionButton("Earlier plays", () => scoresheet.lookFurther()),
  ];
}

/**
 * @param {Desk} desk
 * @param {Play} play
 */
function entry({ match, events, refresh }, play) {
  const { seq, to, seat } = play;
  const title = playTitle(match, play);
  const told = events
    .filter((event) => event.seq >= seq && event.seq <= to && !event.undone)
    .filter((event) => !REMARK.test(event.type) && !isRoutine(match, event));
  const show = async () => {
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    await refresh();
  };
  const bench = { match, events, isJudge: mayInMatch("judge", match), show };
  const mend = () =>
    sheet(`Mend ${title}`, (close) =>
      h(
        "div",
        { class: "stack" },
        h(
          "ul",
          { class: "sentences" },
          told.map(({ text }) => h("li", {}, text)),
        ),
        corrections(bench, () => ({ seq, to }), close),
      ),
    );
  const mayMend = mayInMatch("scorer", match) && !match.void;
  const header = h(
    "header",
    {},
    h("strong", { class: seat === null ? null : `seat seat-${seat}` }, title),
    mayMend && button("Mend", mend, { class: "quiet", "aria-label": `Mend ${title}` }),
  );
  return h("li", { class: "play" }, header, lines(match, told));
}

/**
 * @param {Match} match
 * @param {MatchEvent[]} events
 */
const lines = (match, events) =>
  h(
    "ol",
    { class: "log" },
    events.map((event) => eventLine(match, event)),
  );
