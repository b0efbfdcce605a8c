// Types a written match as a practised typist would: a few letters of each name, and more if needed.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";

const LETTERS = 4;
const PLAIN_WORDS = /^(Basic|Opposing|Professor's|the|a|an|To)$/;

/** The ways to type a name, from a few letters to all of it. */
function formsOf(name) {
  const cut = (word) => (/^[\p{L}']+$/u.test(word) ? word.slice(0, LETTERS) : word).toLowerCase();
  const place = name.match(/ (Active|Bench \d)\)?$/)?.[1].replace("Bench ", "b");
  const at = place ? [place === "Active" ? "act" : place] : [];
  const words = name.replace(/ \(.*| (Active|Bench \d)$/, "").split(" ");
  const telling = words.filter((word) => !PLAIN_WORDS.test(word)).map(cut);
  const isPokemon = place && !name.endsWith(")");
  return [
    isPokemon ? at : [telling[0], ...at],
    [...telling.slice(0, isPokemon ? 1 : 2), ...at],
    [...words.map(cut), ...at],
    [name],
  ].map((form) => form.join(" "));
}

/** The shortest wording that the server reads as the events that are `meant` to come next. */
async function shorten(written, meant, attempt) {
  const [, seat = "", body, marks] = written.match(/^([A-Z]: )?(.*?)((?: \.\.\.| !)*)$/);
  if (/[{["=<]/.test(body)) return { typed: written };
  const names = body.split(/(?<=[,;]) /).filter(Boolean);
  const parts = names.map((it) => ({
    forms: formsOf(it.replace(/[,;]$/, "")),
    end: it.match(/[,;]?$/)[0],
  }));
  let [hasSeat, hasStops, wasMisread] = [false, false, false];

  for (;;) {
    let typed = hasSeat ? seat.trim().toLowerCase() : "";
    for (const part of parts) {
      part.start = typed.length;
      typed += part.forms[0] + (part === parts.at(-1) ? "" : (hasStops && part.end) || " ");
    }
    typed += marks;
    const { plays, code, word, candidates = [] } = await attempt(typed);
    if (plays && isDeepStrictEqual(plays, meant.slice(0, plays.length)))
      return { typed, wasMisread };
    wasMisread ||= plays && typed;

    const blamed = word && parts.findLast((part) => part.start <= word[0]);
    const longer = parts.filter((part) => part.forms.length > 1);
    if (!hasSeat && candidates.some((it) => /^[A-Z]:/i.test(it))) hasSeat = true;
    else if (code === "notation.ambiguous" && longer.includes(blamed)) blamed.forms.shift();
    else if (!hasStops && parts.length > 1) hasStops = true;
    else if (longer.length > 0) longer.forEach((part) => part.forms.shift());
    else return { typed: written, wasMisread };
  }
}

/**
 * Types up the match of one desk at another, which has its deck lists. It gives each line as it was
 * written and as it was typed, and any shorter wording that was read as another play.
 */
export async function typeUp(source, desk) {
  const attempt = async (line) => {
    const answer = await (await desk.send("/notation?dry_run=true", line)).json();
    return { ...answer, plays: answer.events?.map((event) => event.data) };
  };
  const notation = await (await source.send("/notation")).text();
  const [meant, lines] = [source.events.map((event) => event.data), []];
  for (const written of notation.split("\n")) {
    if (/^($|#|[A-Z]: deck )/.test(written)) continue;
    const line = await shorten(written, meant, attempt);
    const { events, detail } = await (await desk.send("/notation", line.typed)).json();
    assert.ok(events, `${line.typed}: ${detail}`);
    meant.splice(0, events.length);
    lines.push({ written, ...line });
  }
  return lines;
}
