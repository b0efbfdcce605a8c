// The admin lets someone open events and leagues of their own.

import { all, send } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { itemList } from "../core/lists.js";
import { badge, button, empty, field, formSheet, panel } from "../core/parts.js";
import { accessLink } from "../core/session.js";
import { when } from "../core/words.js";
import { showLink } from "./access.js";
import { confirmFirst } from "./desk.js";

/** @import { Token } from "../core/types.js" */

export async function hosts() {
  const list = h("div");
  const refresh = async () => {
    const tokens = await all("/v1/tokens", { role: "host" });
    const ids = [...new Set(tokens.map((token) => token.host))];
    const items = ids.map((id) => item(tokens.filter((token) => token.host === id)));
    fill(list, items.length > 0 ? itemList(items) : empty("Nobody else can open events yet."));
  };

  /**
   * @param {string} label
   * @param {string | null} [host] Keeps the events that this host has.
   */
  const issue = async (label, host) => {
    const { token } = await send("POST", "/v1/tokens", { role: "host", label, host });
    const warning = "Whoever has this link can run these events. It is shown only now.";
    await showLink(`Access for ${label}`, accessLink("/", token), warning);
    await refresh();
  };

  /** @param {Token[]} own One host's tokens, oldest first. */
  const item = (own) => {
    const { host, label, created_at } = own[own.length - 1];
    const name = label ?? "Host";
    const live = own.filter((token) => !token.revoked_at);
    const revoke = () =>
      confirmFirst(
        "Revoke",
        `The links of ${name} stop working at once, with all that they gave to staff and players. Their events stay.`,
        async () => {
          await Promise.all(live.map(({ id }) => send("DELETE", `/v1/tokens/${id}`)));
          await refresh();
        },
      );
    return {
      title: name,
      details: when(created_at),
      actions: [
        button("New link", () => issue(name, host), { "aria-label": `New link: ${name}` }),
        live.length > 0
          ? button("Revoke", revoke, { "aria-label": `Revoke: ${name}` })
          : badge("Revoked"),
      ],
    };
  };

  const add = () => {
    const name = h("input", { required: true, maxlength: 120 });
    formSheet(
      "Add a host",
      "Make the link",
      () => issue(name.value),
      field("Shop or person", name),
    );
  };
  await refresh();
  return panel(
    "Hosts",
    h("p", {}, "A host opens tournaments and leagues of their own, and reaches no others."),
    h("div", {}, button("Add a host", add, { class: "primary" })),
    list,
  );
}
