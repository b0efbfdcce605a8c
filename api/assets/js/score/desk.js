// What the scorekeeper's tools and log may use of the page.

/** @import { Choice, Json, Match, MatchEvent } from "../core/types.js" */

/** @typedef {(action: Json, label: string) => void} Record */

/**
 * @typedef {object} Desk
 * @property {Match} match
 * @property {MatchEvent[]} events The latest, oldest first.
 * @property {Json} schemas
 * @property {number | null | undefined} seat The token's seat, or else the one that owes a play.
 * @property {Record} record
 * @property {(label: string, route: string, body: Json) => void} post Queues any other write.
 * @property {(title: string, choices: Choice[]) => void} offer Asks for one of them in the tray.
 * @property {() => Promise<void>} refresh
 * @property {() => void} redraw Draws the log and the notices again.
 */

export {};
