// Starts one PostgreSQL and one Chromium, and runs the test files against them, two at a time.
// Arguments go to `node --test`. If they name no file, every file is run.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { serve } from "./server.js";

// The full browser takes about ten times the processor time to open a page.
const BROWSER = "chromium-headless-shell";

const isTest = (name) => name.endsWith(".test.js");
const given = process.argv.slice(2);
const everyFile = readdirSync(import.meta.dirname)
  .filter(isTest)
  .map((name) => join(import.meta.dirname, name));

const postgres = await serve("", "Database: ");
let browser;
try {
  browser = await chromium.launchServer({
    host: "127.0.0.1",
    executablePath: process.env.CHROMIUM ?? execFileSync("which", [BROWSER]).toString().trim(),
    args: ["--disable-gpu"],
  });
  const env = {
    ...process.env,
    SHARED_POSTGRES: postgres.printed,
    SHARED_CHROMIUM: browser.wsEndpoint(),
  };
  const args = [
    "--test",
    "--test-concurrency=2",
    ...given,
    ...(given.some(isTest) ? [] : everyFile),
  ];
  const [code] = await once(spawn(process.execPath, args, { env, stdio: "inherit" }), "exit");
  process.exitCode = code ?? 1;
} finally {
  await Promise.all([browser?.close(), postgres.stop()]);
}
