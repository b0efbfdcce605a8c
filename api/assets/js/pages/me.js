import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { heading, needsAccess, page, pathId } from "../core/page.js";
import { grant, token } from "../core/session.js";
import { dotted, words } from "../core/words.js";
import { deckPanel } from "../me/deck.js";
import { ownOf } from "../me/own.js";
import { leaving, penalties, standing } from "../me/record.js";
import { leaveSeat } from "../me/seat.js";
import { nextStep } from "../me/step.js";
import { setTime } from "../tournament/clock.js";
import { watchTournament } from "../tournament/live.js";

leaveSeat();
// The Back button can bring this page back as it was, with the seat's token still in place.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

page((main) => {
  const [id, held] = [pathId(), grant()];
  // Without a grant the server could not be asked, and the read below says so.
  if (held ? !held.entrant || held.tournament !== id : !token()) {
    const advice = "Open the link or QR code that you got for this event, or ask the organiser.";
    return fill(main, heading("My page"), needsAccess("one player of this event", advice));
  }
  const load = async () => {
    const { now, ...entry } = await get(`/v1/tournaments/${id}/me`);
    setTime(Date.parse(now));
    return entry;
  };
  const [body, spoken] = [h("div", { class: "me" }), h("p", { class: "unseen", role: "status" })];
  return watchTournament(id, load, (entry, refresh) => {
    const own = ownOf(id, entry, refresh);
    const step = nextStep(own);
    const who = dotted(entry.name, words(entry.division));
    const rest = [penalties(own), standing(own), deckPanel(own), leaving(own)];
    fill(
      body,
      heading(entry.tournament.name, who),
      step.element,
      h("div", { class: "stack" }, rest),
    );
    document.title = `${step.title} · ${entry.tournament.name}`;
    if (spoken.textContent !== step.title) fill(spoken, step.title);
    if (!body.isConnected) fill(main, body, spoken);
  });
});
