import { all, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { heading, page } from "../core/page.js";
import { field, form, panel } from "../core/parts.js";
import { grant, may, setToken } from "../core/session.js";
import { day, words } from "../core/words.js";
import { hosts } from "../organiser/hosts.js";

/** @import { Grant, Schema } from "../core/types.js" */

page(async (main) => {
  const held = grant();
  const subtitle = "Results and standings need no token. Recording and judging do.";
  fill(
    main,
    heading("Access", subtitle),
    h(
      "div",
      { class: "stack narrow" },
      held ? signedIn(held) : signIn(),
      may("admin") && (await hosts()),
      fingerprints(await all("/v1/keys")),
    ),
  );
});

function signIn() {
  const box = h("input", {
    type: "password",
    required: true,
    autocomplete: "off",
    pattern: "[ -~]+",
  });
  const submit = async () => {
    setToken(box.value.trim());
    await get("/v1/me").catch((problem) => {
      setToken(null);
      throw problem;
    });
    location.assign("/");
  };
  const hint =
    "An organiser's link or QR code enters it for you. The admin's is in the file that the server names when it starts.";
  return panel("Sign in", form("Sign in", submit, field("Token", box, hint)));
}

/** @param {Grant} held */
function signedIn({ role, match, tournament }) {
  const signOut = () => {
    setToken(null);
    location.reload();
  };
  const link = (/** @type {string} */ href, /** @type {string} */ text) => h("a", { href }, text);
  const scope = match
    ? link(`/matches/${match}`, "one match")
    : tournament
      ? link(`/tournaments/${tournament}`, "one tournament")
      : role === "host"
        ? "your own events"
        : "everything";
  const what = h(
    "p",
    {},
    "This browser keeps a token for ",
    scope,
    ". Sign out before you hand the device on.",
  );
  return panel(`Signed in: ${words(role)}`, what, h("button", { onclick: signOut }, "Sign out"));
}

/** @param {Schema<"SigningKey">[]} keys */
function fingerprints(keys) {
  const item = (/** @type {Schema<"SigningKey">} */ { fingerprint, current, first_used_at }) => {
    const use = `${current ? "In use since" : "Another key, first used on"} ${day(first_used_at)}`;
    return h("li", {}, h("strong", {}, h("code", {}, fingerprint)), h("small", {}, use));
  };
  return panel(
    "This service's fingerprint",
    h(
      "p",
      {},
      "A case file shows the fingerprint of the key that signed it. Compare it with this.",
    ),
    h("ul", { class: "items" }, keys.map(item)),
  );
}
