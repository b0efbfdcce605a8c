// Handing out access by link or QR code, and taking it back.

import { all, send } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { itemList } from "../core/lists.js";
import {
  actionButton,
  badge,
  button,
  empty,
  field,
  formSheet,
  notice,
  panel,
  select,
  sheet,
  toast,
} from "../core/parts.js";
import { accessLink, grant } from "../core/session.js";
import { dotted, seatName, when, words } from "../core/words.js";
import { confirmFirst } from "./desk.js";
import { isLocalAddress, qrCode } from "./qr.js";

/** @import { Body, Match, Table, Token } from "../core/types.js" */
/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {{text: string, scope: Body<"NewToken">, path: string}} Offer */

/**
 * @param {Token[]} tokens
 * @param {() => Promise<unknown>} refresh
 */
function holders(tokens, refresh) {
  const items = tokens.toReversed().map(({ id, role, label, match, created_at, revoked_at }) => {
    const holder = label ?? words(role);
    const reach = match ? "one match" : "the whole event";
    const revoke = () =>
      confirmFirst("Revoke", `The link for ${holder} stops working at once.`, async () => {
        await send("DELETE", `/v1/tokens/${id}`);
        await refresh();
      });
    const live =
      id === grant()?.id
        ? badge("Yours", "info")
        : button("Revoke", revoke, { "aria-label": `Revoke: ${holder}` });
    return {
      title: holder,
      details: dotted(words(role), role !== "entrant" && reach, when(created_at)),
      actions: revoked_at ? badge("Revoked") : live,
    };
  });
  return items.length > 0 ? itemList(items) : empty("Nobody has been given access.");
}

/**
 * A player's token holds no name, so that erasing them need not reach it.
 * @param {string} tournament
 */
export async function loadTokens(tournament) {
  const tokens = await all("/v1/tokens", { tournament });
  const entrants = await all(`/v1/tournaments/${tournament}/entrants`);
  const names = new Map(entrants.map((it) => [it.entrant, it.name]));
  return tokens.map((it) => ({ ...it, label: names.get(it.entrant ?? 0) ?? it.label }));
}

/**
 * @param {Desk} desk
 * @param {Token[]} tokens
 */
export function accessView(desk, tokens) {
  const players = tokens.filter((token) => token.role === "entrant");
  const page = `${location.origin}/tournaments/${desk.tournament.id}`;
  return h(
    "div",
    { class: "columns" },
    panel(
      "Staff",
      button("Give access", () => offerAccess(desk), { class: "primary" }),
      h("small", {}, "For one match only, choose More at its table."),
      holders(
        tokens.filter((token) => token.role !== "entrant"),
        desk.refresh,
      ),
    ),
    panel(
      "Players and parents",
      h("p", {}, "The public page needs no access. The printed pairings carry its QR code."),
      actionButton("Show its QR code", () => showLink("The public page", page)),
      players.length > 0 &&
        h("details", {}, h("summary", {}, "Players' own links"), holders(players, desk.refresh)),
    ),
  );
}

/**
 * Who holds a link to one match, in or outside a tournament.
 * @param {Match} match
 */
export async function matchAccess(match) {
  const list = h("div");
  /** @type {() => Promise<unknown>} */
  const refresh = async () =>
    fill(list, holders(await all("/v1/tokens", { match: match.id }), refresh));
  await refresh();
  const give = () => makeLink(matchOffers(match.id, match, "Scorer"), refresh);
  sheet("Access to this match", () =>
    h(
      "div",
      { class: "stack" },
      h("div", {}, button("Give access", give, { class: "primary" })),
      list,
    ),
  );
}

/**
 * @param {Desk} desk
 * @param {Table} [table] Limits the access to this table's match.
 */
export function offerAccess({ tournament, refresh }, table) {
  const page = `/tournaments/${tournament.id}`;
  const offers = table
    ? matchOffers(table.match, table, `Table ${table.table}'s scorer`)
    : [
        { text: "Judge", role: "judge", path: "/judge" },
        { text: "Scorer", role: "scorer", path: `${page}/organise` },
        { text: "Organiser", role: "organiser", path: `${page}/organise` },
        { text: "A screen that shows every match live", role: "viewer", path: page },
      ].map(({ text, role, path }) => ({ text, path, scope: { role, tournament: tournament.id } }));
  makeLink(offers, refresh);
}

/**
 * @param {string} match
 * @param {{seats: {name: string | null}[]}} players
 * @param {string} scorer What to call its scorer.
 * @returns {Offer[]}
 */
function matchOffers(match, players, scorer) {
  const path = `/matches/${match}/score`;
  const seats = players.seats.map((_, seat) => ({
    text: seatName(players, seat),
    scope: { role: "seat", seat, match },
    path,
  }));
  const judge = { text: "Judge", scope: { role: "judge", match }, path: `/matches/${match}/judge` };
  const overlay = {
    text: "A broadcast's overlay",
    scope: { role: "viewer", match },
    path: `/matches/${match}/overlay`,
  };
  return [{ text: scorer, scope: { role: "scorer", match }, path }, ...seats, judge, overlay];
}

/**
 * @param {Offer[]} offers
 * @param {() => Promise<unknown>} refresh
 */
function makeLink(offers, refresh) {
  const role = select(offers.map(({ text }, at) => [at, text]));
  const [label, staffId] = [h("input", { maxlength: 120 }), h("input")];
  // When a player ID is given, the server uses the label as that person's name, so it is required.
  staffId.addEventListener("input", () => (label.required = staffId.value.trim() !== ""));
  const submit = async () => {
    const { text, scope, path } = offers[role.selectedIndex];
    const holder = label.value.trim() || text;
    const body = { ...scope, label: holder, external_id: staffId.value.trim() || undefined };
    const { token } = await send("POST", "/v1/tokens", body);
    const warning = "Whoever has this link has the access. It is shown only now.";
    await showLink(`Access for ${holder}`, accessLink(path, token), warning);
    await refresh();
  };
  const hint = "Optional. It tells you later which link to revoke.";
  formSheet(
    "Give access",
    "Make the link",
    submit,
    field("For", role),
    field("Holder", label, hint),
    offers[0].scope.tournament &&
      field("Their player ID", staffId, "Optional. The penalty report gives a judge's."),
  );
}

/**
 * @param {string} title
 * @param {string} href
 * @param {string} [warning]
 */
export async function showLink(title, href, warning) {
  const picture = await qrCode(href, "The link as a QR code");
  /** @type {HTMLInputElement} */
  const box = h("input", { readonly: true, value: href, onfocus: () => box.select() });
  const copy = () =>
    navigator.clipboard.writeText(href).then(
      () => toast("Copied."),
      () => box.focus(),
    );
  const unreachable =
    "This address works only on this machine. For other devices, open this page at the server's address on the network.";
  sheet(title, () =>
    h(
      "div",
      { class: "stack" },
      picture,
      field("Link", box, warning),
      // Browsers offer the clipboard only over HTTPS or on this machine.
      "clipboard" in navigator && h("div", {}, button("Copy the link", copy)),
      isLocalAddress() && notice("warn", unreachable),
    ),
  );
}
