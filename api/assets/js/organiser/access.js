// Handing out access by link or QR code, and taking it back.

import { send } from "../core/api.js";
import { h } from "../core/dom.js";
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
import { dotted, when, words } from "../core/words.js";
import { confirmFirst } from "./desk.js";
import { isLocalAddress, qrCode } from "./qr.js";

/** @typedef {import("../core/types.js").Json} Json */
/** @typedef {import("./desk.js").Desk} Desk */

/**
 * @param {Desk} desk
 * @param {Json[]} tokens
 */
export function accessView(desk, tokens) {
  const items = tokens.toReversed().map(({ id, role, label, match, created_at, revoked_at }) => {
    const holder = label ?? words(role);
    const revoke = () =>
      confirmFirst("Revoke", `The link for ${holder} stops working at once.`, async () => {
        await send("DELETE", `/v1/tokens/${id}`);
        await desk.refresh();
      });
    const live =
      id === grant()?.id
        ? badge("Yours", "info")
        : button("Revoke", revoke, { "aria-label": `Revoke: ${holder}` });
    return {
      title: holder,
      details: dotted(words(role), match ? "one match" : "the whole event", when(created_at)),
      actions: revoked_at ? badge("Revoked") : live,
    };
  });
  const page = `${location.origin}/tournaments/${desk.tournament.id}`;
  return h(
    "div",
    { class: "columns" },
    panel(
      "Staff",
      button("Give access", () => offerAccess(desk), { class: "primary" }),
      h("small", {}, "For one match only, choose More at its table."),
      items.length > 0 ? itemList(items) : empty("Nobody has been given access."),
    ),
    panel(
      "Players and parents",
      h("p", {}, "The public page needs no access. The printed pairings carry its QR code."),
      actionButton("Show its QR code", () => showLink("The public page", page)),
    ),
  );
}

/**
 * @param {Desk} desk
 * @param {import("../tournament/event.js").Table} [table] If for one match only.
 */
export function offerAccess({ tournament, refresh }, table) {
  const home = `/tournaments/${tournament.id}/organise`;
  /** @type {{text: string, scope: Json, path: string}[]} */
  const offers = table
    ? [
        { text: `Table ${table.table}'s scorer`, role: { role: "scorer" } },
        ...table.seats.map(({ name }, seat) => ({ text: name, role: { role: "seat", seat } })),
      ].map(({ text, role }) => ({
        text,
        scope: { ...role, match: table.match },
        path: `/matches/${table.match}/score`,
      }))
    : ["judge", "scorer", "organiser"].map((role) => ({
        text: words(role),
        scope: { role, tournament: tournament.id },
        path: role === "judge" ? "/judge" : home,
      }));
  const role = select(offers.map(({ text }, at) => [at, text]));
  const [label, staffId] = [h("input", { maxlength: 120 }), h("input")];
  // With an id, the label is taken for the holder's name.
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
    !table && field("Their player ID", staffId, "Optional. The penalty report gives a judge's."),
  );
}

/**
 * @param {string} title
 * @param {string} href
 * @param {string} [warning]
 */
async function showLink(title, href, warning) {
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
