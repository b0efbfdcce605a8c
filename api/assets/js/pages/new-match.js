import { all, newKey, send } from "../core/api.js";
import { cardTextOption } from "../core/card-text-option.js";
import { fill, h } from "../core/dom.js";
import { heading, needsAdmin, page } from "../core/page.js";
import { field, form, panel, select } from "../core/parts.js";
import { may } from "../core/session.js";
import { loadSchemas } from "../score/schema-form.js";

page(async (main) => {
  const top = heading(
    "New match",
    "For a match outside a tournament. A tournament's pairings open its matches.",
  );
  if (!may("admin")) return fill(main, top, needsAdmin());

  const [rulesets, schemas] = await Promise.all([all("/v1/rulesets"), loadSchemas()]);
  const boxes = Array.from({ length: Math.max(...rulesets.map((one) => one.max_seats)) }, () =>
    h("input", { maxlength: 120 }),
  );
  const seats = boxes.map((box, seat) => field(`Player ${seat + 1}`, box));
  const showSeats = () => {
    const { min_seats: least, max_seats: most } = rulesets[ruleset.selectedIndex];
    seats.forEach((one, seat) => (one.hidden = seat >= most));
    boxes.forEach((box, seat) => (box.required = seat < least));
  };
  const ruleset = select(
    rulesets.map((one) => [one.id, one.name]),
    null,
    { onchange: showSeats },
  );
  const cardText = cardTextOption(schemas, ruleset);
  const bestOf = select([
    [1, "One game"],
    [3, "Best of three"],
    [5, "Best of five"],
  ]);
  const visibility = select([
    ["live", "Live"],
    ["delayed", "After 15 minutes"],
    ["after_event", "After the match"],
    ["never", "Never"],
  ]);
  showSeats();

  const key = newKey();
  const open = async () => {
    const named = boxes
      .filter((box, seat) => !seats[seat].hidden && box.value.trim())
      .map((box) => ({ name: box.value }));
    const body = {
      ruleset: ruleset.value,
      options: cardText.options(),
      seats: named,
      best_of: Number(bestOf.value),
      visibility: visibility.value,
    };
    location.assign(`/matches/${(await send("POST", "/v1/matches", body, key)).id}/score`);
  };
  const fields = [
    field("Game", ruleset),
    cardText.element,
    seats,
    field("Length", bestOf),
    field("Moves become public", visibility),
  ];
  return fill(
    main,
    top,
    h("div", { class: "narrow" }, panel("Who plays what", form("Open the match", open, fields))),
  );
});
