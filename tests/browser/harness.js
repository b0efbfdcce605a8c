// The real server and a real Chromium. A test fails on any console error.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { ADMIN, PROGRAM, serve } from "./server.js";

export { ADMIN };
export const HTML_NAME = `<img src=x onerror="console.error('run')"><b>Ash</b>`;
export const PHONE = { width: 375, height: 740 };
export const DESK = { width: 1280, height: 860 };
const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

// While a command blocks this process, the server may close an idle connection unnoticed.
const send = globalThis.fetch;
globalThis.fetch = (url, init) =>
  send(url, { ...init, headers: { ...init?.headers, Connection: "close" } });

const runSql = (url, statement) =>
  execFileSync("psql", ["--no-psqlrc", "--quiet", "--command", statement, url]);

/** Makes an empty database on the shared PostgreSQL, and gives its URL. */
function createDatabase() {
  const shared = process.env.SHARED_POSTGRES;
  assert.ok(shared, "run the tests with `npm test`, which starts PostgreSQL and Chromium");
  const name = `browser_${process.pid}`;
  runSql(shared, `CREATE DATABASE ${name}`);
  return shared.replace("/matchbook?", `/${name}?`);
}

/** Gives the tests of one file a server with a database of its own, and the shared browser. */
export function setUp(...args) {
  const app = {};
  let server, browser;
  before(async () => {
    const database = createDatabase();
    app.sql = (statement) => runSql(database, statement);
    server = await serve(database, "Listening on ", args);
    app.url = server.printed;
    browser = await chromium.connect(process.env.SHARED_CHROMIUM);
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  /** Calls the API as the admin: a GET, or with a body a POST. */
  app.api = async (path, body) => {
    const sent = typeof body === "string" ? body : JSON.stringify(body);
    const init = {
      method: body ? "POST" : "GET",
      body: sent,
      headers: { Authorization: `Bearer ${ADMIN}` },
    };
    const response = await fetch(app.url + path, init);
    const answer = response.status === 204 ? null : await response.json();
    assert.ok(response.ok, JSON.stringify(answer));
    return answer;
  };

  app.all = async (path) => {
    const items = [];
    for (let next = ""; next !== null;) {
      const page = await app.api(`${path}?limit=1000${next && `&after=${next}`}`);
      items.push(...page.items);
      next = page.next;
    }
    return items;
  };

  app.cli = (...words) => {
    const env = { ...process.env, MATCHBOOK_URL: app.url, MATCHBOOK_TOKEN: ADMIN };
    return execFileSync(PROGRAM, words, { env, stdio: "pipe" }).toString();
  };

  /** Has bots play a whole match, and gives its id. */
  app.simulate = (ruleset) =>
    app.cli("simulate", "--ruleset", ruleset, "--seed", "3", "--batch", "100").trim();

  const newContext = async (options) => {
    const context = await browser.newContext(options);
    await context.addInitScript(skipPauses);
    if (process.env.LAG_MS) await context.addInitScript(lagAnswers, Number(process.env.LAG_MS));
    return context;
  };

  /** A new profile, whose pages are not checked. */
  app.profile = async (test) => {
    const context = await newContext();
    test.after(() => context.close());
    return context;
  };

  /** A blank page in a new profile. `isAllowed` says which addresses it may ask for. */
  const newPage = async (test, options, isAllowed, expected) => {
    const context = await newContext(options);
    const page = await context.newPage();
    page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30_000));
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => {
      const isCaused =
        message.text().startsWith("Failed to load") && expected?.test(message.text());
      if (message.type() === "error" && !isCaused)
        errors.push(`${message.text()} ${message.location().url}`);
    });
    page.on("request", (request) => {
      if (!isAllowed(request.url())) errors.push(`asked for ${request.url()}`);
    });
    test.after(async () => {
      const seen = [...errors];
      await context.close();
      assert.deepEqual(seen, []);
    });
    return page;
  };
  /** Opens a page in a new profile. `expected` matches the failed requests that the test causes. */
  app.open = async (test, path, { token, viewport = DESK, expected, timezoneId } = {}) => {
    const isAllowed = (url) => url.startsWith(app.url) && !(token && url.includes(token));
    const page = await newPage(test, { viewport, timezoneId }, isAllowed, expected);
    await page.goto(app.url + path + (token ? `#token=${token}` : ""));
    return page;
  };
  /** A blank page with no network, for files on disk. */
  app.openOffline = (test, options) =>
    newPage(test, { viewport: DESK, offline: true, ...options }, (url) =>
      /^(file|data):/.test(url),
    );
  return app;
}

/**
 * Checks what the page shows now: light on a phone and dark on a desk, with no serious axe-core
 * finding and nothing sticking out sideways. SCREENSHOTS names a folder for pictures of both.
 */
export async function inspect(page, name) {
  const viewport = page.viewportSize();
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  for (const [size, colorScheme] of [
    [PHONE, "light"],
    [DESK, "dark"],
  ]) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS) {
      mkdirSync(process.env.SCREENSHOTS, { recursive: true });
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${size.width}.png`),
        fullPage: true,
      });
    }
    const serious = await page.evaluate(seriousFindings);
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      [],
    );
    assert.ok(
      await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      `${name} is wider than ${size.width}`,
    );
  }
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme: "light" });
}

/** Runs in a page. The rules that can find nothing serious are left out, since they take long. */
async function seriousFindings() {
  const isSerious = ({ impact }) => ["serious", "critical"].includes(impact);
  const others = window.axe._audit.rules.filter((rule) => !isSerious(rule));
  const rules = Object.fromEntries(others.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await window.axe.run({ rules, resultTypes: ["violations"] });
  return violations;
}

/** Runs in each page. It dates a click later by the pauses that `press` has not really waited. */
function skipPauses() {
  window.skippedMs = 0;
  const redate = (click) =>
    Object.defineProperty(click, "timeStamp", { value: click.timeStamp + window.skippedMs });
  addEventListener("click", redate, { capture: true });
}

/** Runs in each page. It makes answers late by random times, which brings out races in a test. */
function lagAnswers(longestMs) {
  const [send, wait] = [window.fetch, window.setTimeout];
  const lag = () => new Promise((resume) => wait(resume, longestMs * Math.random() ** 3));
  window.fetch = (...request) => lag().then(() => send(...request).finally(lag));
}

/** Where the middle of an element is. One that a redraw has just replaced is measured again. */
export async function middleOf(locator) {
  await locator.waitFor();
  const box = await locator.boundingBox();
  return box ? [box.x + box.width / 2, box.y + box.height / 2] : middleOf(locator);
}

/** Clicks after a pause, as a person does who means it: the scorekeeper drops a quick second tap. */
export async function press(locator) {
  const page = locator.page();
  if (page.url().includes("/score")) await page.evaluate(() => (window.skippedMs += 1000));
  await locator.click();
}

/** Clicks the button with exactly this name, in the topmost dialog if one is open. */
export async function tap(page, name) {
  const within = page.locator("body, dialog[open]").last();
  await press(within.getByRole("button", { name, exact: true }).first());
}

/** Checks that the page shows `HTML_NAME` letter for letter, and has made no element of it. */
export async function showsHtmlAsText(page) {
  await page.getByText(HTML_NAME).filter({ visible: true }).first().waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
}

/** Clicks a button that downloads a file, and gives the file's text. */
export async function saveBy(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), tap(page, name)]);
  return text(await file.createReadStream());
}
