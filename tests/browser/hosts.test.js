// The admin lets a shop run events of its own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, inspect, setUp, tap } from "./harness.js";

const app = setUp();

test("a host opens and runs their own event, and reaches no other", async (t) => {
  const other = await app.api("/v1/tournaments", { name: "Elsewhere", ruleset: "pokemon-dp" });
  const admin = await app.open(t, "/access", { token: ADMIN });
  await tap(admin, "Add a host");
  await admin.getByLabel("Shop or person").fill("Corner Cards");
  await tap(admin, "Make the link");
  const link = new URL(await admin.getByLabel("Link", { exact: true }).inputValue());
  await tap(admin, "Close");
  await admin.getByRole("button", { name: "Revoke: Corner Cards" }).waitFor();
  await inspect(admin, "hosts");

  const token = new URLSearchParams(link.hash.slice(1)).get("token");
  const host = await app.open(t, "/tournaments/new", { token });
  await host.getByLabel("Name", { exact: true }).fill("Friday");
  await tap(host, "Open the tournament");
  await host.waitForURL(/organise/);
  const own = new URL(host.url()).pathname.split("/")[2];
  const actions = [{ type: "register", name: "Kit Oakley", birth_year: 2018 }];
  await app.api(`/v1/tournaments/${own}/actions`, { actions });
  await app.api("/v1/tokens", { role: "entrant", tournament: own, entrant: 1 });
  await host.goto(`${app.url}/tournaments/${own}/organise?view=access`);
  await host.getByText("Players' own links").click();
  await host.getByRole("button", { name: "Revoke: Kit Oakley" }).waitFor();

  await host.goto(`${app.url}/tournaments/${other.id}/organise`);
  assert.match(await host.getByText("This page is for").textContent(), /staff|organiser/);
});
