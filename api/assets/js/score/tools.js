// The scorekeeper's rarer tools.

import { button } from "../core/parts.js";
import { mayInMatch } from "../core/session.js";
import { actionTypes, enterInFull } from "../mend/in-full.js";
import { offerOthers } from "../mend/others.js";
import { askForResync } from "../mend/resync.js";
import { takeBackButton } from "./story.js";

/** @import { Desk, Record } from "./desk.js" */

/** @param {Desk} desk */
export function moreTools(desk) {
  const mayResync = mayInMatch("scorer", desk.match) && !desk.match.result;
  return [
    takeBackButton(desk),
    button("Something else", () => offerOthers(desk, desk.offer)),
    mayResync && button("Resync", () => askForResync(desk)),
  ];
}

/**
 * Opens the form of a refused action again, with what was entered.
 * @param {Desk} desk
 * @param {import("../core/types.js").Json} action
 * @param {Record} record
 */
export function editAction(desk, action, record) {
  const variant = Object.values(actionTypes(desk))
    .flat()
    .find(({ type }) => type === action.type);
  if (variant) enterInFull({ ...desk, record }, variant, { initial: action });
}
