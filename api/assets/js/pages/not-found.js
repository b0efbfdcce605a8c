import { fill, h } from "../core/dom.js";
import { heading, page } from "../core/page.js";
import { empty } from "../core/parts.js";

page((main) => {
  const home = h("a", { class: "button", href: "/" }, "Go home");
  fill(main, heading("Not found"), empty("There is no page at this address.", null, home));
});
