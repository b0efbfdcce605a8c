import { Problem, all, newKey, send } from "../core/api.js";
import { cardTextOption } from "../core/card-text-option.js";
import { fill, h } from "../core/dom.js";
import { heading, needsAdmin, page } from "../core/page.js";
import { field, form, link, notice, panel, select } from "../core/parts.js";
import { may } from "../core/session.js";
import { rulesetOptions } from "../mend/options.js";
import { seatFields } from "../mend/seat-fields.js";
import { loadSchemas } from "../score/schema-form.js";

page(async (main) => {
  const top = heading(
    "New match",
    "For a match outside a tournament. A tournament's pairings open its matches.",
  );
  if (!may("admin")) return fill(main, top, needsAdmin());

  const [rulesets, schemas] = await Promise.all([all("/v1/rulesets"), loadSchemas()]);
  const most = Math.max(...rulesets.map((one) => one.max_seats));
  const seats = Array.from({ length: most }, (_, seat) => seatFields(seat));
  const [optionFields, opened] = [h("div"), h("div")];
  let options = rulesetOptions(schemas, rulesets[0]);
  const showRuleset = () => {
    const chosen = rulesets[ruleset.selectedIndex];
    seats.forEach(({ element, name, deck }, seat) => {
      element.hidden = seat >= chosen.max_seats;
      name.required = seat < chosen.min_seats;
      deck.hidden = !chosen.deck_lists;
    });
    options = rulesetOptions(schemas, chosen);
    fill(optionFields, options.element);
  };
  const ruleset = select(
    rulesets.map((one) => [one.id, one.name]),
    null,
    { onchange: showRuleset },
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
  showRuleset();

  const key = newKey();
  /** @type {string | undefined} A refused deck list is sent again to the match that is open. */
  let id;
  /** @type {Set<number>} */
  const registered = new Set();
  const open = async () => {
    const taken = seats.filter(({ element, name }) => !element.hidden && name.value.trim());
    const openMatch = async () => {
      const body = {
        ruleset: ruleset.value,
        options: { ...options.value(), ...cardText.options() },
        seats: await Promise.all(taken.map((seat) => seat.value())),
        best_of: Number(bestOf.value),
        visibility: visibility.value,
      };
      return (await send("POST", "/v1/matches", body, key)).id;
    };
    id ??= await openMatch();
    for (const [seat, { name, list }] of taken.entries()) {
      if (!list() || registered.has(seat)) continue;
      const action = /** @type {const} */ ({ type: "register_deck", seat, deck: list() });
      await send("POST", `/v1/matches/${id}/actions`, { actions: [action] }).catch((error) => {
        if (!(error instanceof Problem)) throw error;
        const onward = link(`/matches/${id}/score`, "go on without it");
        fill(
          opened,
          notice(
            "info",
            h(
              "p",
              {},
              "The match is open, and only its lists can still change. Mend the list, or ",
              onward,
              ".",
            ),
          ),
        );
        throw new Problem({ detail: `The list of ${name.value}: ${error.message}` });
      });
      registered.add(seat);
    }
    location.assign(`/matches/${id}/score`);
  };
  const fields = [
    field("Game", ruleset),
    seats.map((seat) => seat.element),
    field("Length", bestOf),
    field("Moves become public", visibility),
    cardText.element,
    h("details", {}, h("summary", {}, "Rules options"), optionFields),
    opened,
  ];
  return fill(
    main,
    top,
    h("div", { class: "narrow" }, panel("Who plays what", form("Open the match", open, fields))),
  );
});
