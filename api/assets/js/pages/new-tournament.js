import { all, get, newKey, send } from "../core/api.js";
import { cardTextOption } from "../core/card-text-option.js";
import { fill, h } from "../core/dom.js";
import { latestInto } from "../core/lists.js";
import { heading, needsAccess, page } from "../core/page.js";
import { field, form, panel, select } from "../core/parts.js";
import { may } from "../core/session.js";
import { dotted, named } from "../core/words.js";
import { planEditor, scoringEditor } from "../organiser/plan.js";
import { detailsEditor } from "../organiser/settings.js";
import { tomForm } from "../organiser/tom-file.js";
import { loadSchemas } from "../score/schema-form.js";
import { eventDay } from "../tournament/event.js";

/** @import { Json, Ruleset, Tournament } from "../core/types.js" */

const MOST_OFFERED = 30;
const DAY_MS = 86_400_000;

page(async (main) => {
  const top = heading("New tournament", "Run it here, or follow one that TOM runs.");
  const advice = "The admin can give you a link for opening events of your own.";
  if (!may("host")) return fill(main, top, needsAccess("hosts and the admin", advice));

  const [rulesets, schemas, own] = await Promise.all([
    all("/v1/rulesets"),
    loadSchemas(),
    ownEvents(),
  ]);
  /** @type {[string, string][]} */
  const events = own.map(({ id, name, date }) => [id, dotted(name, eventDay(date))]);
  const source = select([["", "No earlier event"], ...events]);
  const body = h("div");
  const show = latestInto(body, async () =>
    openingForm(
      rulesets,
      schemas,
      source.value ? await get(`/v1/tournaments/${source.value}`) : null,
    ),
  );
  source.addEventListener("change", show);
  await show();
  const copying =
    own.length > 0 && field("Copy the settings of", source, "What players may do is copied too.");
  return fill(
    main,
    top,
    h(
      "div",
      { class: "columns" },
      panel("Run it here", copying, body),
      panel("Follow TOM", tomForm()),
    ),
  );
});

/** The latest events that this browser's holder has run here. */
async function ownEvents() {
  const found = may("admin")
    ? (await get("/v1/tournaments", { limit: 100 })).items
    : await all("/v1/tournaments");
  const runHere = found.filter((it) => !it.tom_id && may("organiser", { tournament: it.id }));
  return runHere.slice(0, MOST_OFFERED);
}

/**
 * Minutes that nobody typed are left out, so that they go on following the number of games.
 * @param {Tournament["settings"]} settings
 */
function asTyped({ round_minutes: round, cut_minutes: cut, ...rest }) {
  const isSet = (/** @type {"swiss" | "cut"} */ stage) => rest.minutes_set?.includes(stage);
  return {
    ...rest,
    ...(isSet("swiss") && { round_minutes: round }),
    ...(isSet("cut") && { cut_minutes: cut }),
  };
}

/**
 * @param {Ruleset[]} rulesets
 * @param {Json} schemas
 * @param {Tournament | null} earlier The event whose settings it starts from.
 */
function openingForm(rulesets, schemas, earlier) {
  /** @type {Partial<Tournament["settings"]>} */
  const settings = earlier ? asTyped(earlier.settings) : {};
  /** @type {Json} */
  const options = settings.options ?? {};
  const ruleset = select(
    rulesets.map((one) => [one.id, one.name]),
    settings.ruleset,
  );
  const cardText = cardTextOption(schemas, ruleset, options.card_text);
  const format = select(named(["swiss", "round_robin"]), settings.format);
  const details = detailsEditor({ ...earlier, date: undefined });
  const [plan, scoring, key] = [planEditor(settings), scoringEditor(settings), newKey()];
  format.addEventListener("change", () => plan.setFormat(format.value));
  const open = async () => {
    // What the form has no field for is copied only while it still fits.
    const isSameGame = ruleset.value === settings.ruleset;
    const body = {
      ...details.value(),
      ...plan.value(),
      ...scoring.value(),
      ruleset: ruleset.value,
      options: { ...(isSameGame && options), ...cardText.options() },
      format: format.value,
      table_size: isSameGame && format.value === settings.format ? settings.table_size : null,
    };
    const { id } = await send("POST", "/v1/tournaments", body, key);
    if (earlier) await copySelfService(earlier, id, body.date);
    location.assign(`/tournaments/${id}/organise?view=entrants`);
  };
  return form(
    "Open the tournament",
    open,
    details.element,
    field("Game", ruleset),
    cardText.element,
    field("Format", format),
    plan.element,
    scoring.element,
  );
}

/**
 * The deadline for deck lists keeps its time of day, and moves by as many days as the event.
 * @param {Tournament} earlier
 * @param {string} id
 * @param {string} date
 */
async function copySelfService(earlier, id, date) {
  const allowed = await get(`/v1/tournaments/${earlier.id}/self-service`);
  const deadline = allowed.deck_deadline ? new Date(allowed.deck_deadline) : null;
  deadline?.setDate(deadline.getDate() + (Date.parse(date) - Date.parse(earlier.date)) / DAY_MS);
  const copy = { ...allowed, deck_deadline: deadline?.toISOString() ?? null };
  await send("PUT", `/v1/tournaments/${id}/self-service`, copy);
}
