// The scorekeeper's rarer tools.

import { button } from "../core/parts.js";
import { mayInMatch } from "../core/session.js";
import { actionTypes, offerOthers } from "./choices.js";
import { enterInFull } from "./entry.js";

/** @import { Desk, Record } from "./desk.js" */

/** @param {Desk} desk */
export function moreTools(desk) {
  const resync = actionTypes(desk).ofGame.find(({ type }) => type === "resync");
  return [
    button("Something else", () => offerOthers(desk, [], desk.record)),
    mayInMatch("scorer", desk.match) &&
      resync &&
      button("Resync", () => enterInFull(desk, resync, desk.record)),
  ];
}

/**
 * Opens the form of a refused action again.
 * @param {Desk} desk
 * @param {import("../core/types.js").Json} action
 * @param {Record} record
 */
export function editAction(desk, action, record) {
  const variant = Object.values(actionTypes(desk))
    .flat()
    .find(({ type }) => type === action.type);
  if (variant) enterInFull(desk, variant, record);
}
