// Says what the check found, and compares the signer with the key that the reader trusts.

import { fill, h } from "../core/dom.js";
import { field, form } from "../core/parts.js";
import { counted } from "../core/words.js";
import { Flaw, PageFlaw, check } from "./check.js";

const TONES = { verified: "good", failed: "bad", unchecked: "warn" };
const ELSEWHERE =
  "Open it in a current Chrome, Edge, Firefox or Safari, or use “matchbook verify”.";
const DISTRUST = "Do not rely on anything on this page. Ask the organiser for a new copy.";

/** @param {string} id */
const part = (id) => document.getElementById(id) ?? h("div");

/**
 * @param {keyof typeof TONES} state
 * @param {string} title
 * @param {string[]} paragraphs
 */
function say(state, title, ...paragraphs) {
  // A changed page may lack the verdict's place, and must still be told that it failed.
  const shown = part("verdict");
  if (!shown.isConnected) document.body.prepend(shown);
  Object.assign(shown, { id: "verdict", className: `verdict ${TONES[state]}` });
  shown.dataset.state = state;
  fill(
    shown,
    h("h2", {}, title),
    paragraphs.map((text) => h("p", {}, text)),
  );
}

/**
 * @param {string} file The text of this page's file.
 * @param {boolean} isSavedAgain Whether a browser wrote the file from a page that was open.
 */
export async function showVerdict(file, isSavedAgain) {
  if (isSavedAgain) {
    fill(part("compare"));
    const cause = "A browser has saved this page again, which rewrites it, so it proves nothing.";
    return say("unchecked", "Not checked", cause, "Open the file as it was downloaded or sent.");
  }
  if (!globalThis.crypto?.subtle) {
    const cause = "This browser offers no cryptography to a file that is opened this way.";
    return say("unchecked", "Not checked", cause, ELSEWHERE);
  }
  say("unchecked", "Checking…");
  try {
    showPassed(await check(file));
  } catch (flaw) {
    if (!(flaw instanceof Flaw)) throw flaw;
    const innocent =
      "A browser extension that changes pages has the same effect, so try a private window first.";
    const advice = flaw instanceof PageFlaw ? [DISTRUST, innocent] : [DISTRUST];
    say("failed", "Failed: this file is not as it was signed", flaw.message, advice.join(" "));
  }
}

/** @param {Awaited<ReturnType<typeof check>>} found */
function showPassed({ key, fingerprint, events, openings, checksSignatures }) {
  if (!checksSignatures)
    return say(
      "unchecked",
      "Not checked: this browser cannot check the signature",
      "The file's hashes agree with each other, but a forger could have made them agree. Only the signature rules that out, and this browser lacks Ed25519.",
      ELSEWHERE,
    );
  const otherKey = (/** @type {string} */ cause) =>
    say("failed", "Failed: it is signed by another key", cause, DISTRUST);
  if (part("fingerprint").textContent !== fingerprint)
    return otherKey(`It shows one fingerprint, but the key that signed it has ${fingerprint}.`);

  const secrets = openings > 0 ? `, ${counted(openings, "opened secret")}` : "";
  const intact = `Its ${counted(events, "event")}${secrets} and everything on this page are as they were signed.`;
  const advice = "To know who signed them, compare the fingerprint below with the organiser's.";
  say("verified", "Verified: nothing has changed since it was signed", `${intact} ${advice}`);

  const box = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  box.addEventListener("input", () => box.setCustomValidity(""));
  const compare = () => {
    const typed = box.value.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
    if (!/^([0-9a-f]{32}){1,2}$/.test(typed)) {
      box.setCustomValidity("A fingerprint has 32 characters and a key 64, all 0–9 or a–f.");
      return box.reportValidity();
    }
    if (typed === key || typed === fingerprint.replaceAll("-", ""))
      return say("verified", "Verified, and signed by the key that you entered", intact);
    otherKey(
      `You entered ${box.value.trim()}, and the key that signed this file has the fingerprint ${fingerprint}. Check what you typed, and ask whether the organiser has had another key.`,
    );
  };
  fill(part("compare"), form("Compare", compare, field("The organiser's fingerprint or key", box)));
}
