// The slim line above the board: who plays, the table's clock, and whether everything is saved.

import { h } from "../core/dom.js";
import { badge, button, link } from "../core/parts.js";
import { counted, matchTitle } from "../core/words.js";
import { waitingPlayer } from "../me/seat.js";
import { countdown } from "../tournament/clock.js";

/**
 * @param {import("../core/types.js").Match} match
 * @param {import("./outbox.js").Outbox} outbox
 * @param {() => void} more
 */
export function header(match, outbox, more) {
  const { games, best_of: bestOf } = match;
  document.title = `${matchTitle(match)} · Matchbook`;
  const player = waitingPlayer();
  return [
    h("h1", {}, matchTitle(match)),
    bestOf > 1 && badge(`Game ${Math.max(games.length, 1)}`),
    !match.result && !match.void && clock(match),
    h("span", { role: "status" }, match.void ? badge("Void", "warn") : status(outbox)),
    player && link(player.page, "My page", "button tool"),
    button("More", more, { class: "tool" }),
  ];
}

/** @param {import("../core/types.js").Match} match */
export function clock({ ends_at: end, extension_minutes: extra, overtime }) {
  if (!overtime)
    return [end && countdown(end, "table-clock"), extra > 0 && badge(`+${extra} min`, "warn")];
  const last = overtime.last_turn !== null && `, to turn ${overtime.last_turn}`;
  return badge(["Overtime ", countdown(overtime.ends_at), last], "warn");
}

/** @param {import("./outbox.js").Outbox} outbox */
function status({ entries, isOffline, isHeld }) {
  const waiting = `${counted(entries.length, "entry", "entries")} waiting`;
  if (isOffline) return badge(entries.length > 0 ? `Offline: ${waiting}` : "Offline", "warn");
  if (entries[0]?.refusal) return badge(waiting, "bad");
  if (isHeld) return badge(waiting, "warn");
  return entries.length > 0 ? badge("Saving…") : badge("All saved", "good");
}
