// Asks whose case file is wanted, and saves it.

import { download, url } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, field, formSheet, select } from "../core/parts.js";
import { viewersOf } from "./viewers.js";

/** @import { Match } from "../core/types.js" */

/**
 * @param {Match} match
 * @param {string} [viewer] The one that is offered first.
 */
export function caseFileButton(match, viewer = "public") {
  const ask = () => {
    const options = viewersOf(match);
    const whose = select(options, viewer);
    const save = () =>
      download(
        url(`/v1/matches/${match.id}/case-file`, { viewer: whose.value }),
        `case-${match.id}-${whose.value}.html`,
      );
    const what =
      "One signed file with the replay, disputes, rulings and card texts, for a parent or an appeals panel. It opens in a browser with no network, and checks itself.";
    const hint = "Whoever gets the file sees all that this viewer may, and it cannot be recalled.";
    const fingerprint = h("a", { href: "/access" }, "this service's fingerprint");
    formSheet(
      "Case file",
      "Download",
      save,
      h("p", {}, what),
      options.length > 1 && field("Show the match", whose, hint),
      h("p", { class: "muted" }, "Send the file as it is, and give its reader ", fingerprint, "."),
    );
  };
  return button("Case file", ask);
}
