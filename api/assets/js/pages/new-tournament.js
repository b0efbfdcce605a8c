import { all, newKey, send } from "../core/api.js";
import { cardTextOption } from "../core/card-text-option.js";
import { fill, h } from "../core/dom.js";
import { heading, needsAdmin, page } from "../core/page.js";
import { field, form, panel, select } from "../core/parts.js";
import { may } from "../core/session.js";
import { named } from "../core/words.js";
import { detailsEditor, planEditor } from "../organiser/settings.js";
import { tomForm } from "../organiser/tom-file.js";
import { loadSchemas } from "../score/schema-form.js";

page(async (main) => {
  const top = heading("New tournament", "Run it here, or follow one that TOM runs.");
  if (!may("admin")) return fill(main, top, needsAdmin());

  const [rulesets, schemas] = await Promise.all([all("/v1/rulesets"), loadSchemas()]);
  const ruleset = select(rulesets.map((one) => [one.id, one.name]));
  const cardText = cardTextOption(schemas, ruleset);
  const format = select(named(["swiss", "round_robin"]));
  const [details, plan, key] = [detailsEditor(), planEditor(), newKey()];
  const open = async () => {
    const body = {
      ...details.value(),
      ...plan.value(),
      ruleset: ruleset.value,
      options: cardText.options(),
      format: format.value,
    };
    const { id } = await send("POST", "/v1/tournaments", body, key);
    location.assign(`/tournaments/${id}/organise?view=entrants`);
  };
  const fields = [
    details.element,
    field("Game", ruleset),
    cardText.element,
    field("Format", format),
    plan.element,
  ];
  return fill(
    main,
    top,
    h(
      "div",
      { class: "columns" },
      panel("Run it here", form("Open the tournament", open, fields)),
      panel("Follow TOM", tomForm()),
    ),
  );
});
