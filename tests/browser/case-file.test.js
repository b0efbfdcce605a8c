import assert from "node:assert/strict";
import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ADMIN, HTML_NAME, inspect, saveBy, setUp, showsHtmlAsText, tap } from "./harness.js";
import { SET_UP } from "./scoring.js";

const app = setUp();
const folder = mkdtempSync(join(tmpdir(), "matchbook-case-"));
after(() => rmSync(folder, { recursive: true }));

const CARD = `</script><!--<script>&lt;"}\\`;
const REASON = `A second Supporter? ${HTML_NAME} &amp; 😀`;
const SEAL = '<script type="application/json" id="seal">';
let saved = 0;

function save(text) {
  const path = join(folder, `${++saved}.html`);
  writeFileSync(path, text);
  return path;
}

/** Opens a file from disk, and gives its verdict once the check has ended. */
async function verdictOn(page, text) {
  await page.goto(pathToFileURL(save(text)).href);
  await page.locator("html[data-opened] #verdict", { hasNotText: "Checking" }).waitFor();
  return verdict(page);
}

const verdict = (page) =>
  page.locator("#verdict").evaluate((it) => `${it.dataset.state}: ${it.innerText}`);

async function compare(page, typed) {
  await page.getByLabel("The organiser's fingerprint or key").fill(typed);
  await tap(page, "Compare");
  return verdict(page);
}

/** Signs a whole file anew with a key of its own, as a careful forger would. */
function signedAnew(file, { showsOwnKey }) {
  const sha256 = (data) => createHash("sha256").update(data).digest("hex");
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const signed = (text) => sign(null, Buffer.from(text), privateKey).toString("hex");
  const key = Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url");
  const [, start, lines, last] = file.match(/^(.* id="export">\n)(.*\n)(\{"result".*?)\n/s);
  const { result, receipt } = JSON.parse(last);
  const head = `${receipt.stream} ${receipt.seq} ${receipt.hash}`;
  receipt.key = key.toString("hex");
  receipt.signature = signed(`matchbook-receipt-1 ${head} ${receipt.epoch}`);
  const ending = JSON.stringify({ result, receipt }).slice(0, -1);
  const plain = lines.replaceAll("&lt;", "<").replaceAll("&amp;", "&");
  const signature = signed(`matchbook-export-1 ${sha256(plain + ending)}`);
  const fingerprint = sha256(key).match(/.{4}/g).slice(0, 8).join("-");
  const shown = showsOwnKey ? start.replace(/(?<=id="fingerprint">)[^<]+/, fingerprint) : start;
  const body = `${shown}${lines}${ending},"signature":"${signature}"}\n</script>\n`;
  const digest = sha256(body);
  const seal = { digest, signature: signed(`matchbook-case-file-1 ${head} ${digest}`) };
  return `${body}${SEAL}${JSON.stringify({ matchbook_case_file: 1, ...seal })}</script>\n</body></html>\n`;
}

/** Gary plays a second Supporter, and a judge takes it back and warns him. */
async function disputedMatch() {
  const seats = [{ name: HTML_NAME }, { name: "Gary" }];
  const { id } = await app.api("/v1/matches", { ruleset: "pokemon-dp", seats });
  const post = (route, body) => app.api(`/v1/matches/${id}/${route}`, body);
  const { seq } = await post("actions", {
    actions: [
      ...SET_UP,
      { type: "draw", seat: 0, card: "Sproutle" },
      { type: "bench", seat: 0, card: CARD },
      { type: "pass", seat: 0 },
      { type: "draw", seat: 1 },
      { type: "play_trainer", seat: 1, card: "Ranger's Advice" },
    ],
  });
  const second = { type: "play_trainer", seat: 1, card: "Camp Cook" };
  await post("actions", { actions: [second], on_violation: "flag" });
  const dispute = (await post("disputes", { from: seq + 1, reason: REASON })).id;
  const penalty = { seat: 1, category: "gameplay_error", severity: "minor", penalty: "warning" };
  const reason = "One Supporter a turn.";
  const ruling = await post("rulings", { dispute, reason, rewind_to: seq, penalties: [penalty] });
  await post(`rulings/${ruling.id}/appeal`, { reason: "The first was never played." });
  await post(`rulings/${ruling.id}/review`, { outcome: "upheld", reason: "Both players saw it." });
  return { id, disputed: seq + 1 };
}

test("a judge's case file is checked from disk, offline", async (t) => {
  const { id, disputed } = await disputedMatch();
  const judge = await app.open(t, `/matches/${id}/judge`, { token: ADMIN });
  await tap(judge, "Case file");
  await judge.getByLabel("Show the match").selectOption("judge");
  const file = await saveBy(judge, "Download");
  await judge.goto(`${app.url}/access`);
  const fingerprint = await judge.locator(".items code").textContent();
  const page = await app.openOffline(t);

  await t.test("it is verified, replays, and keeps users' text as text", async () => {
    assert.match(await verdictOn(page, file), /^verified/);
    await showsHtmlAsText(page);
    await page.locator("#judging blockquote", { hasText: REASON }).waitFor();
    await page.locator(".table", { hasText: CARD }).waitFor();
    await page.locator(`#judging .log a[href="#e${disputed}"]`).click();
    await page.locator(".now", { hasText: "Camp Cook" }).waitFor();
    await inspect(page, "case-file");
    await tap(page, "Cindrel");
    await page.locator("dialog", { hasText: "is now Burned" }).waitFor();
    await tap(page, "Close");
    await page.locator("#e1 a").click();
    assert.equal(await page.locator(".table", { hasText: "Cindrel" }).count(), 0);
    assert.match(await compare(page, fingerprint.toUpperCase()), /^verified.*that you entered/);
  });

  await t.test("a copy that a browser saved says so, and one that was mailed passes", async () => {
    assert.match(await verdictOn(page, `\ufeff${file.replaceAll("\n", "\r\n")}`), /^verified/);
    // The file's policy would log an error for each style that the drawn table has left behind.
    const again = (await page.content()).replaceAll(/ style="[^"]*"/g, "");
    assert.match(await verdictOn(page, again), /^unchecked.*saved this page again/s);
    assert.throws(() => app.cli("verify", save(again)), /saved this page again/);
  });

  await t.test("each change turns it to failed, there and in the program", async () => {
    const { key } = (await app.all("/v1/keys"))[0];
    for (const [changed, complaint] of [
      [file.replace(/("seq":2,"hash".*?"at":")2/, "$11"), /Event 2 has been changed/],
      [file.replace(/^\{"seq":5,.*\n/m, ""), /Event 5 is missing/],
      [file.replace(/^\{"seq".*\n(?=\{"result")/m, ""), /signed with \d+ events, and now has/],
      [file.replace(/("secret":\{"salt":.*?)Sproutle/, "$1Pyrelord"), /hidden part of event/],
      [file.replaceAll(key, `58${"66".repeat(31)}`), /not signed by the key that it names/],
      [signedAnew(file, { showsOwnKey: false }), /signed by another key/],
      [file.replace("One Supporter a turn.", "No fault."), /what it shows is not what was signed/],
      [file.replaceAll("Supporter", "Stadium"), /has been changed/],
      [file.replace('id="judging"', 'id="judging" hidden'), /what it shows/],
      [`${file}<p>The ruling was withdrawn.</p>`, /what it shows/],
    ]) {
      const said = await verdictOn(page, changed);
      assert.match(said, /^failed/);
      assert.match(said, complaint);
      assert.throws(() => app.cli("verify", save(changed)), /does not verify/);
    }
  });

  await t.test("a file that was signed anew fails against the organiser's key", async () => {
    const forged = signedAnew(file, { showsOwnKey: true });
    assert.match(await verdictOn(page, forged), /^verified.*compare the fingerprint/s);
    assert.match(await compare(page, fingerprint), /^failed.*another key/);
    assert.throws(() => app.cli("verify", save(forged), "--key", fingerprint), /another key/);
  });

  await t.test("without Ed25519 or scripts it can be read, and claims nothing", async () => {
    await page.addInitScript(() => {
      crypto.subtle.importKey = () => Promise.reject(new DOMException("", "NotSupportedError"));
    });
    assert.match(await verdictOn(page, file), /^unchecked.*lacks Ed25519/s);
    const plain = await app.openOffline(t, { javaScriptEnabled: false });
    await plain.goto(pathToFileURL(save(file)).href);
    const text = await plain.locator("main").innerText();
    for (const said of ["Not checked", fingerprint, REASON, "Gary: Warning", "is now Burned"])
      assert.ok(text.includes(said), said);
  });
});

test("the other games' case files verify, and draw the replay's table", async (t) => {
  const page = await app.openOffline(t);
  for (const ruleset of ["star-wars-2002", "ss-anne"]) {
    const id = app.simulate(ruleset);
    const at = Math.round((await app.api(`/v1/matches/${id}`)).seq / 2);
    const replay = await app.open(t, `/matches/${id}?at=${at}`);
    const pieces = (within) => within.locator(".table :is(.card, .seat)").allTextContents();
    await replay.locator(".table .seat").first().waitFor();
    await tap(replay, "Case file");
    assert.match(await verdictOn(page, await saveBy(replay, "Download")), /^verified/);
    await page.locator(`#e${at} a`).click();
    assert.deepEqual(await pieces(page), await pieces(replay));
  }
});
