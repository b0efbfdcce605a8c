// Turns the API's values into text for people.

import { rulesetOf } from "./rulesets.js";

/** @import { MatchResult, Schema } from "./types.js" */

/** @param {string} name A snake_case name of the API. */
export function words(name) {
  const text = name.replaceAll("_", " ").replace("pokemon", "Pokémon");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** @param {string} message The API puts what somebody typed between backticks. */
export function withQuotes(message) {
  return message.replace(/`([^`]*)`/g, "“$1”");
}

/** @param {string} time RFC 3339. */
export function when(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * @param {{seats: {name: string | null}[]}} match
 * @param {number} seat
 */
export function seatName(match, seat) {
  return match.seats[seat]?.name ?? `Seat ${seat}`;
}

/** @param {{seats: {name: string | null}[]}} match */
export function matchTitle(match) {
  return match.seats
    .map((_, seat) => seatName(match, seat))
    .join(match.seats.length > 2 ? ", " : " v ");
}

/**
 * Each seat's own name for its deck, and its archetype. Empty if no seat has either.
 * @param {{seats: {deck_name?: string | null, archetype?: string | null}[]}} match
 */
export function deckNames({ seats }) {
  const names = seats.map(({ deck_name: own, archetype }) =>
    own && archetype && !own.toLowerCase().includes(archetype.toLowerCase())
      ? `${own} (${archetype})`
      : (own ?? archetype),
  );
  if (!names.some(Boolean)) return "";
  return names.map((name) => name ?? "Unknown deck").join(seats.length > 2 ? ", " : " v ");
}

/** @typedef {{seats: {name: string | null}[], table?: unknown, cards?: Record<string, {name: string}>}} Named */

/**
 * Puts a prompt or a refusal into a player's words. The API calls seats by number, cards and pieces
 * by id, and the parts of a request by their fields.
 * @param {Named} match
 * @param {string} text
 */
export function withNames(match, text) {
  const name = (/** @type {string} */ id) => pieceName(match.table, id) ?? match.cards?.[id]?.name;
  const quoted = (/** @type {string} */ code) => {
    if (/^[a-z][a-z_.]*(\[\d+\])?$/.test(code))
      return code
        .replace(/\[(\d+)\]/, (_, at) => ` ${Number(at) + 1}`)
        .replace(/[_.]/g, " ")
        .replace("pokemon", "Pokémon")
        .replace(/^seat$/, "player");
    return name(code) ?? `“${code}”`;
  };
  const said = text
    .replace(/^(In `(actions\[\d+\]|[a-z_]+)`: )+/, "")
    .replace(/In `(\w+?)s?\[(\d+)\]`: /g, (_, list, at) => `${words(list)} ${Number(at) + 1}: `)
    .replace(/`([^`]*)`/g, (_, code) => quoted(code))
    .replace(/[\p{L}\d]+(?:[-#][\p{L}\d]+)+/gu, (id) => name(id) ?? withoutNumber(id))
    .replace(/\b[Ss]eat (\d)\b/g, (_, seat) => seatName(match, Number(seat)));
  return text.includes("`") ? said.charAt(0).toUpperCase() + said.slice(1) : said;
}

/**
 * The name of the piece with this id, wherever a game's table keeps it.
 * @param {any} part
 * @param {string} id
 * @returns {string | undefined}
 */
function pieceName(part, id) {
  if (typeof part !== "object" || part === null) return undefined;
  if (part.id === id && typeof part.name === "string") return part.name;
  return Object.values(part)
    .map((inner) => pieceName(inner, id))
    .find(Boolean);
}

/** @param {string} id A Pokémon that has left play, such as `iron-hands#1`, has only this. */
const withoutNumber = (id) =>
  /#\d+$/.test(id) ? id.replace(/#\d+$/, "").split("-").map(words).join(" ") : id;

/** @type {Named} */
let subject = { seats: [] };

/** @param {Named} match The one that the page shows, whose names its refusals then use. */
export function speakOf(match) {
  subject = match;
}

/** @param {Error} problem */
export const refusalText = (problem) => withNames(subject, problem.message);

/**
 * Parts a prompt or a refusal from the card's sentence that it ends with, if it quotes one.
 * @param {string} text
 * @returns {[said: string, quoted?: string]}
 */
export function splitQuote(text) {
  const [, said, quoted] = text.match(/^(.*?) “(.*)”$/s) ?? text.match(/^(.*?:) "(.*)"$/s) ?? [];
  return quoted ? [said, quoted] : [text];
}

/**
 * A drawn match is called a tie, since "Draw" would read as drawing a card.
 * @param {string} outcome
 */
export const outcomeName = (outcome) => (outcome === "draw" ? "Tie" : words(outcome));

/** @param {Schema<"WinsLossesDraws">} record */
export const recordText = ({ wins, losses, draws }) => `${wins}–${losses}–${draws}`;

/** @param {{seats: {name: string | null}[], result: Pick<MatchResult, "outcome" | "winner" | "games_won"> | null}} match */
export function resultText(match) {
  const { result } = match;
  if (!result) return "In play";
  if (result.winner === null) return outcomeName(result.outcome);
  const games = [...result.games_won].sort((a, b) => b - a);
  const score = games.length === 2 && games[0] + games[1] > 1 ? ` ${games.join("–")}` : "";
  return `${seatName(match, result.winner)} won${score}`;
}

/** @param {string} time RFC 3339. */
export function day(time) {
  const text = new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
  // A phone would otherwise break the line inside the date.
  return text.replaceAll(" ", "\u00a0");
}

/** @param {string} time RFC 3339. */
export function timeOfDay(time) {
  return new Date(time).toLocaleTimeString(undefined, { timeStyle: "short" });
}

/** @param {number | null | undefined} value From 0 to 100. */
export function percent(value, digits = 2) {
  return typeof value === "number" ? `${value.toFixed(digits)}%` : "–";
}

/**
 * The parts that are not empty, with dots between them.
 * @param {(string | false | null | undefined)[]} parts
 */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {string} id
 * @returns {string}
 */
export const rulesetName = (id) => rulesetOf(id)?.name ?? id;

/** @param {string} game Such as `star-wars`. */
export function gameName(game) {
  const names = new Map([
    ["star-wars", "Star Wars"],
    ["ss-anne", "S.S. Anne"],
  ]);
  return names.get(game) ?? words(game.replaceAll("-", " "));
}

/**
 * Options for `select`, from names of the API.
 * @param {string[]} names
 * @returns {[string, string][]}
 */
export const named = (names) => names.map((name) => [name, words(name)]);
