// What the organiser lets players do on their own pages.

import { get, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { field, form, panel, select, toast } from "../core/parts.js";

/** @param {string} time RFC 3339. */
function localTime(time) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {import("./desk.js").Desk} desk */
export async function selfService({ path, isRunHere }) {
  const allowed = await get(`${path}/self-service`);
  const yesOrNo = (
    /** @type {boolean} */ isOn,
    /** @type {string} */ on,
    /** @type {string} */ off,
  ) =>
    select(
      [
        ["true", on],
        ["false", off],
      ],
      String(isOn),
    );
  const reports = yesOrNo(allowed.reports, "Players report them", "Only staff enter them");
  const scoring = yesOrNo(allowed.score_keeping, "Players may keep score", "Only staff keep score");
  const value = allowed.deck_deadline && localTime(allowed.deck_deadline);
  const deadline = h("input", { type: "datetime-local", value });
  const save = async () => {
    await send("PUT", `${path}/self-service`, {
      reports: reports.value === "true",
      score_keeping: scoring.value === "true",
      deck_deadline: deadline.value ? new Date(deadline.value).toISOString() : null,
    });
    toast("Saved.");
  };
  const fields = [
    isRunHere && field("Results", reports, "A report counts when everyone at the table agrees."),
    field("Recording moves", scoring, "A player records their own seat, and can concede there."),
    field("Deadline for deck lists", deadline, "Empty: until each player's first pairing."),
  ];
  return panel("What players may do", form("Save what players may do", save, fields));
}
