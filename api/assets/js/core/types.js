// Short names for the API's schemas. `npm run types` generates "#openapi" from openapi/openapi.json.

/** @import { components } from "#openapi" */
/** @import { Received, Sent } from "./routes.js" */

/**
 * A schema, as it comes in an answer.
 * @template {keyof components["schemas"]} Name
 * @typedef {Received<components["schemas"][Name]>} Schema
 */

/**
 * A schema, as it goes in a request.
 * @template {keyof components["schemas"]} Name
 * @typedef {Sent<components["schemas"][Name]>} Body
 */

/** @typedef {Record<string, any>} Json An object whose fields are known only at run time. */

/** @typedef {Schema<"Audit">} Audit */
/** @typedef {Schema<"Bracket">} Bracket */
/** @typedef {Schema<"Call">} Call */
/** @typedef {Schema<"Choice">} Choice */
/** @typedef {Schema<"Dispute">} Dispute */
/** @typedef {Schema<"DisputeFile">} DisputeFile */
/** @typedef {Schema<"Entrant">} Entrant */
/** @typedef {Schema<"ExplainedStanding">} ExplainedStanding */
/** @typedef {Schema<"ExplanationLine">} ExplanationLine */
/** @typedef {Schema<"Finding">} Finding */
/** @typedef {Schema<"Grant">} Grant */
/** @typedef {Schema<"HeadToHead">} HeadToHead */
/** @typedef {Schema<"Input">} Input */
/** @typedef {Schema<"Lead">} Lead */
/** @typedef {Schema<"Leader">} Leader */
/** @typedef {Schema<"Match">} Match */
/** @typedef {Schema<"Event">} MatchEvent */
/** @typedef {Schema<"MatchResult">} MatchResult */
/** @typedef {Schema<"MatchSummary">} MatchSummary */
/** @typedef {Schema<"NamedEntrant">} NamedEntrant */
/** @typedef {Schema<"PenaltyRecord">} PenaltyRecord */
/** @typedef {Schema<"Player">} Player */
/** @typedef {Schema<"PlayerMatch">} PlayerMatch */
/** @typedef {Schema<"PlayerTournament">} PlayerTournament */
/** @typedef {Schema<"RatingAfter">} RatingAfter */
/** @typedef {Schema<"Remark">} Remark */
/** @typedef {Schema<"Rivalry">} Rivalry */
/** @typedef {Schema<"PodRound">} Round */
/** @typedef {Schema<"Ruleset">} Ruleset */
/** @typedef {Schema<"Ruling">} Ruling */
/** @typedef {Schema<"SeatBriefing">} SeatBriefing */
/** @typedef {Schema<"Standing">} Standing */
/** @typedef {Schema<"Stats">} Stats */
/** @typedef {Schema<"SeatedTable">} Table */
/** @typedef {Schema<"TableChange">} TableChange */
/** @typedef {Schema<"TdfImport">} TdfImport */
/** @typedef {Schema<"Token">} Token */
/** @typedef {Schema<"Tournament">} Tournament */
/** @typedef {Schema<"TournamentSummary">} TournamentSummary */

export {};
