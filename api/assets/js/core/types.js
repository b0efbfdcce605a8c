// The parts of the API's answers that several pages use. /openapi.json has them whole.

/** @typedef {Record<string, any>} Json */

/**
 * @typedef {object} Grant
 * @property {string} id
 * @property {"seat" | "scorer" | "judge" | "organiser" | "admin"} role
 * @property {string | null} match
 * @property {string | null} tournament
 * @property {number | null} seat
 */

/** @typedef {{outcome: string, winner: number | null, reason: string, games_won: number[]}} MatchResult */
/** @typedef {{id: string, name: string, facts?: Json}} Card */
/** @typedef {{field: string, label: string, optional: boolean, takes: Json}} Input */
/** @typedef {{seat: number | null, label: string, action: Json, inputs: Input[]}} Choice */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {string} ruleset
 * @property {string | null} tournament
 * @property {boolean} void Whether a new pairing replaced it.
 * @property {string} opened_at
 * @property {string} catalogue
 * @property {Json} options
 * @property {number} best_of
 * @property {"open" | "finished"} status
 * @property {number} seq
 * @property {string} viewer
 * @property {boolean} released
 * @property {{name: string | null, player: string | null}[]} seats
 * @property {{first: number | null, turns: number, winner: number | null, reason: string | null}[]} games
 * @property {MatchResult | null} result
 * @property {number[]} confirmed_by
 * @property {Json | null} table
 * @property {{text: string, choices: Choice[]}} prompt
 * @property {(Record<string, number> | null)[]} decks
 * @property {Record<string, Card>} cards
 */

/**
 * @typedef {object} MatchEvent
 * @property {number} seq
 * @property {string} type
 * @property {string} text
 * @property {number} game
 * @property {number} turn
 * @property {number} action_seq
 * @property {string} at
 * @property {{role: string, seat?: number}} by
 * @property {number} [line]
 * @property {string} [reason]
 * @property {string} basis
 * @property {{code: string, message: string}[]} violations
 * @property {boolean} undone
 * @property {Json} data
 */

export {};
