// The pieces that pages are made of. Their styles are in parts.css.

import { Problem } from "./api.js";
import { classes, fill, h } from "./dom.js";
import { refusalText } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {"good" | "warn" | "bad" | "info" | "plain"} Tone */

const TOAST_MS = 6000;
let fields = 0;

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function panel(title, ...children) {
  return h("section", { class: "panel" }, h("h2", {}, title), children);
}

/**
 * @param {Child} text
 * @param {Tone} [tone]
 */
export function badge(text, tone = "plain") {
  return h("span", { class: `badge ${tone}` }, text);
}

/**
 * @param {Tone} tone
 * @param {Child[]} children
 */
export function notice(tone, ...children) {
  return h("div", { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" }, children);
}

/**
 * Says why there is nothing here, and what to do about it.
 * @param {string} what
 * @param {Child} [advice]
 * @param {Child} [action]
 */
export function empty(what, advice, action) {
  const hint = advice && h("p", { class: "muted" }, advice);
  return h("div", { class: "empty" }, h("p", {}, h("strong", {}, what)), hint, action);
}

/**
 * @param {string} text
 * @param {Tone} [tone]
 */
export function toast(text, tone = "good") {
  const shown = h("div", { class: `notice ${tone}` }, text);
  document.getElementById("toasts")?.append(shown);
  setTimeout(() => shown.remove(), TOAST_MS);
}

/**
 * A control with its label.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  const input = control.querySelector("input") ?? control;
  input.id = `field-${++fields}`;
  if (hint) input.setAttribute("aria-describedby", `${input.id}-hint`);
  const help = hint && h("small", { id: `${input.id}-hint` }, hint);
  return h("div", { class: "field" }, h("label", { for: input.id }, label), control, help);
}

/**
 * @param {[value: string | number, label: string][]} options
 * @param {string | number | null} [chosen]
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function select(options, chosen, attributes = {}) {
  const option = (/** @type {[string | number, string]} */ [value, label]) =>
    h("option", { value, selected: String(value) === String(chosen) }, label);
  return h("select", attributes, options.map(option));
}

/**
 * A form that shows the server's refusal beside its button, and cannot be sent twice at once.
 * @param {string} label
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(label, submit, ...children) {
  const [sender, refusal] = [h("button", { class: "primary" }, label), h("div")];
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    sender.disabled = true;
    fill(refusal);
    try {
      await submit();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fill(refusal, notice("bad", refusalText(error)));
    } finally {
      sender.disabled = false;
    }
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    children,
    refusal,
    h("div", { class: "row submit" }, sender),
  );
}

/**
 * A button that calls the server, and shows any refusal as a toast.
 * @param {string} label
 * @param {() => unknown} act
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function actionButton(label, act, attributes = {}) {
  const onclick = async () => {
    sender.disabled = true;
    try {
      await act();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      toast(refusalText(error), "bad");
    } finally {
      sender.disabled = false;
    }
  };
  const sender = button(label, onclick, attributes);
  return sender;
}

/**
 * Opens a dialog, which on a phone rises from the bottom edge.
 * @param {string} title
 * @param {(close: () => void) => Child} content
 */
export function sheet(title, content) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const cancel = h("button", { type: "button", class: "quiet", onclick: close }, "Close");
  fill(dialog, h("header", {}, h("h2", {}, title), cancel), content(close));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @template Row
 * @param {string} label
 * @param {[title: string, cell: (row: Row) => Child, kind?: "number" | "wide-only" | "number wide-only"][]} columns
 * @param {Row[]} rows
 */
export function dataTable(label, columns, rows) {
  const titles = columns.map(([title, , kind]) =>
    h("th", { scope: "col", class: classes(kind) }, title),
  );
  const line = (/** @type {Row} */ row) =>
    h(
      "tr",
      {},
      columns.map(([, cell, kind]) => h("td", { class: classes(kind) }, cell(row))),
    );
  const table = h("table", {}, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, rows.map(line)));
  return h("div", { class: "scroll", role: "region", "aria-label": label, tabindex: 0 }, table);
}

/**
 * Links to a page's sections or siblings.
 * @param {string} label
 * @param {[href: string, text: string][]} links
 * @param {string} current
 */
export function tabs(label, links, current) {
  const tab = (/** @type {[string, string]} */ [href, text]) =>
    h("a", { href, "aria-current": href === current ? "page" : null }, text);
  return h("nav", { class: "tabs no-print", "aria-label": label }, links.map(tab));
}

/**
 * A form in a dialog, which closes once `submit` has worked.
 * @param {string} title
 * @param {string} label
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function formSheet(title, label, submit, ...children) {
  return sheet(title, (close) => {
    const submitAndClose = async () => {
      await submit();
      close();
    };
    return form(label, submitAndClose, children);
  });
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", ...attributes, onclick }, label);
}

/**
 * @param {string} href
 * @param {Child} text
 * @param {string} [kind] Its classes, such as `button`.
 */
export function link(href, text, kind) {
  return h("a", { href, class: kind }, text);
}
