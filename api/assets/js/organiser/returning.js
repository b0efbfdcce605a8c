// Picking players from the organiser's earlier events.

import { Problem, all } from "../core/api.js";
import { h } from "../core/dom.js";
import { empty, field, formSheet, sheet, toast } from "../core/parts.js";
import { counted } from "../core/words.js";
import { lastRound } from "../tournament/event.js";
import { sayIfLate } from "./latecomers.js";

const TITLE = "Returning players";

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {import("./desk.js").Desk} desk */
export async function pickReturning(desk) {
  const [people, entrants] = await Promise.all([
    all("/v1/players", { entered_by_me: true }),
    all(`${desk.path}/entrants`),
  ]);
  const entered = new Set(entrants.map(({ player }) => player));
  const absent = people.filter(({ id }) => !entered.has(id));
  if (absent.length === 0) {
    const why = "Those who played in your other events are listed here, until they are entered.";
    return sheet(TITLE, () => empty("There is nobody to pick.", why));
  }
  const choices = absent.map(({ id, name }, at) => {
    const box = h("input", { type: "checkbox", onchange: () => update() });
    const isShared = absent[at - 1]?.name === name || absent[at + 1]?.name === name;
    const history =
      isShared && h("a", { href: `/players/${id}`, target: "_blank" }, "Their history");
    return { id, name, box, row: h("li", {}, h("label", {}, box, name), history) };
  });
  const picked = () => choices.filter(({ box }) => box.checked);
  const [search, count] = [h("input", { type: "search", oninput: () => update() }), h("span")];
  const update = () => {
    const wanted = folded(search.value).split(/\s+/);
    for (const { name, row } of choices)
      row.hidden = !wanted.every((word) => folded(name).includes(word));
    count.textContent = `${picked().length} of ${choices.length} picked.`;
  };
  const submit = async () => {
    const [chosen, late] = [picked(), lastRound(desk.tournament) > 0];
    if (chosen.length === 0) throw new Problem({ detail: "Tick at least one player." });
    const type = /** @type {const} */ ("register");
    await desk.act(...chosen.map(({ id }) => ({ type, player: id, late })));
    toast(`${counted(chosen.length, "player")} entered.`);
    sayIfLate(desk);
  };
  // Enter in the search box must not send the form.
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  update();
  const list = h(
    "ul",
    { class: "picks" },
    choices.map(({ row }) => row),
  );
  return formSheet(TITLE, "Enter them", submit, field("Find", search, count), list);
}
