// The part of the screen that asks for the next thing. It is redrawn often, and keeps its scroll
// and the keyboard's focus when it is.

import { fill, h } from "../core/dom.js";

export class Tray {
  #head = h("header");
  #body = h("div", { class: "tray-body", tabindex: 0, role: "group", "aria-label": "Choices" });
  #bar = h("div", { class: "tray-bar" });
  /** @type {Map<string, number>} */
  #scrolls = new Map();
  #name = "";
  element = h(
    "section",
    { class: "tray", "aria-label": "What happened" },
    this.#head,
    this.#body,
    this.#bar,
  );

  constructor() {
    this.#body.addEventListener("scroll", () =>
      this.#scrolls.set(this.#name, this.#body.scrollTop),
    );
  }

  /** @param {import("./keys.js").Face} face */
  show({ name, title, tools, body, bar, asks = "", gives, isBegun = false }) {
    const focused = document.activeElement;
    const hadFocus = this.element.contains(focused);
    fill(this.#head, h("h2", {}, title), tools);
    fill(this.#body, body);
    fill(this.#bar, bar);
    Object.assign(this.element.dataset, {
      asks,
      gives: JSON.stringify(gives) ?? "",
      begun: isBegun,
    });
    this.#body.scrollTop = this.#scrolls.get(name) ?? 0;
    this.#name = name;
    const heir = focused instanceof HTMLElement && focused.isConnected ? focused : this.#body;
    if (hadFocus) heir.focus({ preventScroll: true });
  }
}
