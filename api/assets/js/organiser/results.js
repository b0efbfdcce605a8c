// Entering and correcting results: a tap on the winner's name.

import { Problem, all, newKey, send } from "../core/api.js";
import { h } from "../core/dom.js";
import {
  actionButton,
  button,
  dataTable,
  field,
  formSheet,
  link,
  select,
  sheet,
  toast,
} from "../core/parts.js";
import { named, resultText } from "../core/words.js";
import { seatNote, tableHeader } from "../tournament/pairings.js";
import { offerAccess } from "./access.js";
import { confirmFirst, numberBox, numberIn } from "./desk.js";

/** @import { Body, MatchResult, Round, Standing, Table } from "../core/types.js" */
/** @typedef {import("./desk.js").Desk} Desk */

/**
 * @param {Desk} desk
 * @param {Round} round
 * @param {Table} table
 * @param {HTMLElement[]} marks Badges for what is waiting at this table.
 */
export function resultCard(desk, { stage, clock }, table, marks) {
  const { match, result, overtime } = table;
  const mayEnter = desk.isRunHere && (!result || desk.may("judge"));
  const choice = (
    /** @type {string} */ label,
    /** @type {Body<"Amendment">} */ outcome,
    isChosen = false,
  ) =>
    actionButton(label, () => isChosen || enter(desk, table, outcome), {
      "aria-pressed": isChosen,
      "data-key": `${match}-${outcome.winner}`,
      disabled: !mayEnter,
    });
  const seats = table.seats.map(({ name }, winner) => {
    const pick = choice("", { winner }, result?.winner === winner);
    pick.classList.add("player");
    pick.append(h("span", {}, name), seatNote(desk.tournament, table, winner));
    return pick;
  });
  const others = [
    stage === "swiss" && choice("Tie", { outcome: "draw" }, result?.outcome === "draw"),
    clock &&
      table.extension_minutes > 0 &&
      !overtime &&
      !result &&
      button("Call time", () => callTime(desk, table)),
    overtime && !result && button("End on time", () => endOnTime(desk, table)),
    button("More", () => more(desk, table, mayEnter), { class: "quiet", "data-key": match }),
  ];
  return h(
    "li",
    { class: "pairing", "aria-label": `Table ${table.table}` },
    tableHeader(table, `/matches/${match}`),
    seats,
    h("div", { class: "row" }, others, marks),
  );
}

/**
 * Stores a first result at once. To change a result, it asks for a reason and then shows whose
 * place in the standings moved.
 * @param {Desk} desk
 * @param {Table} table
 * @param {Body<"Amendment">} result
 */
async function enter(desk, table, result) {
  const path = /** @type {const} */ (`/v1/matches/${table.match}`);
  if (!table.result) {
    /** @type {Body<"MatchAction">[]} */
    const actions = [{ type: "report_result", ...result }];
    return send("POST", `${path}/actions`, { actions }, newKey()).finally(desk.refresh);
  }
  const reason = h("input", { required: true, maxlength: 2000, value: "Entered wrongly." });
  const key = newKey();
  const amend = async () => {
    const before = await all(`${desk.path}/standings`);
    await send("POST", `${path}/amendments`, { result, reason: reason.value }, key);
    await desk.refresh();
    showMoves(before, await all(`${desk.path}/standings`));
  };
  const wanted = resultText({
    seats: table.seats,
    result: {
      outcome: /** @type {MatchResult["outcome"]} */ (result.outcome ?? "win"),
      winner: result.winner ?? null,
      games_won: result.games_won ?? [],
    },
  });
  const change = `From "${resultText(table)}" to "${wanted}". Swiss rounds stay as they are paired, and a cut follows the new result.`;
  return formSheet(
    `Table ${table.table}`,
    "Correct the result",
    amend,
    h("p", {}, change),
    field("Reason", reason),
  );
}

/**
 * @param {Standing[]} before
 * @param {Standing[]} after
 */
function showMoves(before, after) {
  const was = new Map(before.map((row) => [row.entrant, row.place]));
  const moved = after.filter((row) => row.place !== was.get(row.entrant));
  if (moved.length === 0) return toast("Corrected. Nobody's place has changed.");
  return sheet("Corrected: who moves", () =>
    dataTable(
      "Changed places",
      [
        ["Player", (row) => row.name],
        ["Was", (row) => was.get(row.entrant), "number"],
        ["Now", (row) => h("strong", {}, row.place), "number"],
      ],
      moved,
    ),
  );
}

/**
 * Refuses a score in which the winner won fewer games. The server refuses it too, but its message
 * has seat numbers and field names where this one has the players' names.
 * @param {Table} table
 * @param {number} winner
 * @param {number[]} [games]
 */
function checkScore({ seats }, winner, games = []) {
  const ahead = games.findIndex((won) => won > games[winner]);
  if (ahead < 0) return;
  const fault = `${seats[ahead].name} won more games than ${seats[winner].name}.`;
  throw new Problem({ detail: `${fault} Change the result or the games, or say why under How.` });
}

/** @param {Table} table */
function gamesEditor({ seats, result }) {
  // A 1–0 score is not filled in, or it would contradict the form when the winner is changed.
  const hasScore = (result?.games_won ?? []).reduce((sum, games) => sum + games, 0) > 1;
  const boxes = seats.map((_, seat) => numberBox(0, 99, hasScore ? result?.games_won[seat] : null));
  const fields = boxes.map((box, seat) => field(`Games won by ${seats[seat].name}`, box));
  const value = () =>
    boxes.some((box) => box.value) ? boxes.map((box) => Number(box.value)) : undefined;
  return { element: h("div", { class: "fields" }, fields), value };
}

/**
 * @param {Desk} desk
 * @param {Table} table
 * @param {boolean} mayEnter
 */
function more(desk, table, mayEnter) {
  const path = `/matches/${table.match}`;
  const ways = h(
    "div",
    { class: "row" },
    link(`${path}/score`, "Keep score", "button"),
    desk.may("judge") && link(`${path}/judge`, "Judge", "button"),
    desk.may("organiser") && button("Give access", () => offerAccess(desk, table)),
  );
  if (!mayEnter) return sheet(`Table ${table.table}`, () => ways);
  /** @type {[number, string][]} */
  const wins = table.seats.map(({ name }, seat) => [seat, `${name} won`]);
  const outcome = select(
    [...wins, ["draw", "Tie"], ["double_loss", "Double loss"]],
    table.result?.winner ?? table.result?.outcome,
  );
  const how = select(
    named(["reported", "no_show", "concession", "agreed_draw", "time"]),
    table.result?.reason,
  );
  const games = gamesEditor(table);
  const submit = () => {
    const isWin = outcome.selectedIndex < wins.length;
    if (outcome.value !== "draw" && how.value === "agreed_draw")
      throw new Problem({ detail: "An agreed draw has no winner. Choose Tie as the result." });
    if (isWin && how.value === "reported") checkScore(table, outcome.selectedIndex, games.value());
    const result = isWin ? { winner: outcome.selectedIndex } : { outcome: outcome.value };
    return enter(desk, table, { ...result, games_won: games.value(), reason: how.value });
  };
  const fields = [ways, field("Result", outcome), games.element, field("How", how)];
  return formSheet(`Table ${table.table}`, "Enter the result", submit, fields);
}

/**
 * @param {Desk} desk
 * @param {Table} table
 */
function callTime(desk, { table, match }) {
  confirmFirst("Call time", `Table ${table} begins its extra turns.`, () =>
    desk.act({ type: "call_time", match }),
  );
}

/**
 * @param {Desk} desk
 * @param {Table} table
 */
function endOnTime(desk, table) {
  /** @type {[number, string][]} */
  const seats = table.seats.map(({ name }, seat) => [seat, name]);
  const [leader, absent] = [0, 1].map(() => select([["", "Nobody"], ...seats]));
  const games = gamesEditor(table);
  const submit = () =>
    desk.act({
      type: "end_on_time",
      match: table.match,
      games_won: games.value(),
      leader: numberIn(leader),
      absent: numberIn(absent),
    });
  formSheet(
    `Table ${table.table}`,
    "End on time",
    submit,
    games.element,
    field(
      "Leads the unfinished game",
      leader,
      "It counts only in the top cut. Recorded Prizes decide it by themselves.",
    ),
    field("Came late, or left without permission", absent),
  );
}
