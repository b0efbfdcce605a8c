// Checks a case file's text as docs/proof.md specifies it, all but the replay.

import { fingerprintOf, hasEd25519, isSigned, sha256 } from "./digests.js";

const EXPORT_START = '\n<script type="application/x-ndjson" id="export">\n';
const SEAL_START = '<script type="application/json" id="seal">';
const SEAL =
  /^\{"matchbook_case_file":1,"digest":"([0-9a-f]{64})","signature":"([0-9a-f]{128})"\}<\/script>\s*<\/body><\/html>$/;
const EVENT_START = /^\{"seq":(\d+),"hash":"([0-9a-f]{64})"/;
const LAST_LINE = /^(\{"result":.*),"signature":"([0-9a-f]{128})"\}$/s;

/** The first thing that is wrong with a file, as a sentence. */
export class Flaw extends Error {}

/** The events are as they were signed, and the page around them is not. */
export class PageFlaw extends Flaw {}

/**
 * @param {unknown} condition
 * @param {string} complaint
 * @returns {asserts condition}
 */
function demand(condition, complaint) {
  if (!condition) throw new Flaw(complaint);
}

/**
 * Throws a `Flaw` unless the file is intact. Without Ed25519 it checks the hashes alone.
 * @param {string} file
 */
export async function check(file) {
  const [exportAt, sealAt] = [file.lastIndexOf(EXPORT_START), file.lastIndexOf(SEAL_START)];
  demand(exportAt >= 0 && sealAt > exportAt, "Its signed record or its seal is missing.");
  const lines = file
    .slice(exportAt + EXPORT_START.length, file.indexOf("</script>", exportAt))
    .replaceAll("&lt;", "<")
    .replaceAll("&amp;", "&")
    .split("\n")
    .filter(Boolean);
  const checksSignatures = await hasEd25519();
  const signed = checksSignatures ? isSigned : async () => true;
  const { key, head, events, openings } = await checkExport(lines, signed).catch((error) => {
    throw error instanceof Flaw ? error : new Flaw("Its signed record cannot be read.");
  });

  const [, digest, signature] = file.slice(sealAt + SEAL_START.length).match(SEAL) ?? [];
  if (digest !== (await sha256(file.slice(0, sealAt))))
    throw new PageFlaw("Its events are intact, but what it shows is not what was signed.");
  demand(
    await signed(key, `matchbook-case-file-1 ${head} ${digest}`, signature),
    "Its events are intact, but their signer did not seal this page.",
  );
  const fingerprint = await fingerprintOf(key);
  return { key, fingerprint, events, openings, checksSignatures };
}

/**
 * @param {string[]} lines
 * @param {typeof isSigned} signed
 */
async function checkExport(lines, signed) {
  const { matchbook_export: format, kind, stream } = JSON.parse(lines[0]);
  demand(format === 1 && kind === "match", "Its record is not that of a match.");
  const [, lastStart, signature] = lines[lines.length - 1].match(LAST_LINE) ?? [];
  demand(signature, "Its record is cut short: the signature is missing.");

  const events = lines.slice(1, -1);
  let [hash, openings] = [await sha256(stream), 0];
  for (const [index, line] of events.entries()) {
    const seq = index + 1;
    const [start, stated, next] = line.match(EVENT_START) ?? [""];
    demand(stated === String(seq), `Event ${seq} is missing, or out of its place.`);
    const { body, ...opened } = hashedParts(line.slice(start.length));
    hash = await sha256(body ?? "", hash);
    demand(hash === next, `Event ${seq} has been changed.`);
    for (const [name, opening] of Object.entries(opened)) {
      const isFixed = (await sha256(opening)) === JSON.parse(body)[name]?.commitment;
      demand(isFixed, `The hidden part of event ${seq} has been changed.`);
      openings += Number(name === "secret");
    }
  }

  const { receipt } = JSON.parse(lines[lines.length - 1]);
  const head = `${stream} ${events.length} ${hash}`;
  const counts = `It was signed with ${receipt.seq} events, and now has ${events.length}.`;
  demand(receipt.seq === events.length, counts);
  demand(`${receipt.stream} ${receipt.seq} ${receipt.hash}` === head, "Its events were rewritten.");
  const digest = await sha256([...lines.slice(0, -1), lastStart].join("\n"));
  demand(
    (await signed(
      receipt.key,
      `matchbook-receipt-1 ${head} ${receipt.epoch}`,
      receipt.signature,
    )) && (await signed(receipt.key, `matchbook-export-1 ${digest}`, signature)),
    "Its record was not signed by the key that it names.",
  );
  return { key: String(receipt.key), head, events: events.length, openings };
}

/**
 * Cuts out each part as it stands, since writing it again could change its bytes.
 * @param {string} rest An event's line, from the comma before `body`.
 */
function hashedParts(rest) {
  /** @type {Record<string, string>} */
  const parts = {};
  for (const name of ["body", "action", "secret"]) {
    const label = `,"${name}":`;
    if (!rest.startsWith(label)) continue;
    const end = endOfObject(rest, label.length);
    [parts[name], rest] = [rest.slice(label.length, end), rest.slice(end)];
  }
  return parts;
}

/**
 * @param {string} json
 * @param {number} start Where an object opens.
 */
function endOfObject(json, start) {
  let [depth, isInString] = [0, false];
  for (let at = start; at < json.length; at++) {
    const sign = json[at];
    if (sign === '"') isInString = !isInString;
    else if (isInString) at += Number(sign === "\\");
    else if (sign === "{") depth++;
    else if (sign === "}" && --depth === 0) return at + 1;
  }
  return json.length;
}
