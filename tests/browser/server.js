// Starts the real server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const PROGRAM = process.env.MATCHBOOK_PROGRAM ?? "target/debug/matchbook-under-test";
export const ADMIN = "the-admin-token-of-the-browser-tests";

/**
 * Runs `serve` until it prints a line that starts with `prefix`, and gives the rest of that line.
 * With an empty `database`, the server starts a PostgreSQL of its own.
 */
export async function serve(database, prefix, args = []) {
  const folder = mkdtempSync(join(tmpdir(), "matchbook-browser-"));
  const env = {
    ...process.env,
    DATABASE_URL: database,
    MATCHBOOK_DATABASE_TIMEOUT: "60000",
    MATCHBOOK_ADMIN_TOKEN: ADMIN,
  };
  const words = ["serve", "--listen", "127.0.0.1:0", "--data-dir", folder, ...args];
  const server = spawn(PROGRAM, words, { env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit").finally(() => rmSync(folder, { recursive: true }));
  const stop = () => {
    server.kill();
    return ended;
  };
  for await (const line of createInterface(server.stdout))
    if (line.startsWith(prefix)) return { printed: line.slice(prefix.length), stop };
  await ended;
  assert.fail("the server does not start");
}
