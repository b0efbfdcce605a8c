import { send } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { field, form, link, notice, panel } from "../core/parts.js";
import { counted } from "../core/words.js";

export function battleLogBox() {
  const [box, report] = [h("textarea", { rows: 4, required: true, spellcheck: "false" }), h("div")];
  const submit = async () => {
    fill(report);
    const { match, unread, gaps } = await send("POST", "/v1/imports/live-log", box.value);
    if (unread.length + gaps.length === 0) return location.assign(`/matches/${match}`);
    const lines = [...unread, ...gaps].map((one) =>
      h("li", {}, `Line ${one.line}: ${"text" in one ? one.text : one.cause}`),
    );
    const faults = `${counted(unread.length, "unread line")} and ${counted(gaps.length, "gap")}`;
    fill(
      report,
      notice(
        "warn",
        h("strong", {}, `The log is imported, with ${faults}.`),
        link(`/matches/${match}`, "Open the replay"),
        h("details", {}, h("summary", {}, "Which lines"), h("ul", {}, lines)),
      ),
    );
  };
  const hint = "Copy it from Pokémon TCG Live at the end of a game.";
  return panel(
    "Import a battle log",
    form("Import", submit, field("Battle log", box, hint)),
    report,
  );
}
