// The scorekeeper's screen. It decides who has the tray, and sends what they enter to the outbox.

import { fill, h } from "../core/dom.js";
import { actionButton, button, notice, sheet } from "../core/parts.js";
import { grant, mayInMatch } from "../core/session.js";
import { resultText, seatName, speakOf } from "../core/words.js";
import { matchAccess } from "../organiser/access.js";
import { matchHeading, voidNotice } from "../table/heading.js";
import { board, ghostOf } from "./board.js";
import { actionOf, labelOf, sequelOf } from "./draft.js";
import { faceOf } from "./faces.js";
import { header } from "./header.js";
import { key } from "./keys.js";
import { Outbox } from "./outbox.js";
import { askForDeckList, deckListOffer, signatures } from "./paperwork.js";
import { Picker } from "./picker.js";
import { Speller } from "./speller.js";
import { requests, story } from "./story.js";
import { betweenTaps } from "./taps.js";
import { readAhead } from "./texts.js";
import { editAction, moreTools } from "./tools.js";
import { Tray } from "./tray.js";
import { typedLine } from "./typed-line.js";
import { undoable } from "./undo.js";
import { UnreadPlays } from "./unread.js";
import { entryList, refusal, spoken, stranded } from "./waiting.js";

/** @import { Json } from "../core/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Face } from "./keys.js" */
/** @import { Entry } from "./outbox.js" */

export class Screen {
  #parts = {
    header: h("header", { class: "score-header" }),
    board: h("div", { class: "score-board", tabindex: 0 }),
    last: h("div", { class: "last-play" }),
    requests: h("div", { class: "requests" }),
    story: h("aside", { class: "score-story", "aria-label": "The log" }),
  };
  #tray = new Tray();
  #copy;
  #schemas;
  #picker;
  #speller;
  #line;
  #unread;
  /** @type {{key: string, how: "editing" | "later"} | undefined} A refusal that left the tray. */
  #putAside;
  /** @type {unknown} The events that the log was last drawn from. */
  #told;
  #isDrawing = false;
  draw = betweenTaps(() => this.#draw());

  /**
   * @param {import("./copy.js").Copy} copy
   * @param {Json} schemas
   */
  constructor(copy, schemas) {
    const changed = this.draw;
    const misled = (/** @type {Entry} */ { label }) =>
      (this.#picker.note = `That question did not come, so “${label}” is not recorded.`);
    const spelled = (/** @type {string} */ line) =>
      this.outbox.add({ label: spoken(line), route: "notation", line, isSpelled: true });
    this.#copy = copy;
    this.#schemas = schemas;
    this.#unread = new UnreadPlays(changed);
    this.outbox = new Outbox(copy.match.id, copy, {
      changed,
      misled,
      read: (before, events) => this.#unread.check(before, copy.match, events),
    });
    this.#picker = new Picker(this.#desk, { changed, recorded: (draft) => this.#enter(draft) });
    this.#speller = new Speller({ changed, spelled });
    this.#line = typedLine({
      match: () => copy.match,
      isOffline: () => this.outbox.isOffline,
      entered: (line) => this.#send({ label: line, route: "notation", line }),
    });
    const { header, board, last, requests, story } = this.#parts;
    const entry = [last, requests, this.#tray.element, this.#line.element];
    this.element = h(
      "div",
      { class: "scorer" },
      header,
      board,
      h("div", { class: "score-entry" }, entry),
      story,
    );
  }

  /** @returns {import("./desk.js").Desk} */
  get #desk() {
    const { match, events } = this.#copy;
    return {
      match,
      events,
      schemas: this.#schemas,
      seat: grant()?.seat ?? match.prompt.choices.find(({ seat }) => seat !== null)?.seat,
      record: (action, label) => this.outbox.add(entryFor(action, label)),
      post: (label, route, body) => this.outbox.add({ label, route, body }),
      offer: (title, choices) => this.#picker.offer(title, choices),
      refresh: () => this.#copy.load().then(this.draw),
      redraw: () => {
        this.#told = undefined;
        this.draw();
      },
    };
  }

  /** @param {Draft} draft */
  #enter(draft) {
    const { match, prompt } = this.#picker;
    const isAnswer = prompt.continues && !draft.isLoose;
    this.#send({
      ...entryFor(actionOf(draft), labelOf(match, draft)),
      answers: isAnswer ? prompt.text : undefined,
      sequel: sequelOf(draft),
      ghost: ghostOf(match, draft),
      draft: { choice: { ...draft.choice, then: [] }, values: draft.values, open: [] },
    });
  }

  /** @param {Omit<Entry, "key">} entry It takes the place of a refused one that is being edited. */
  #send(entry) {
    const [first] = this.outbox.entries;
    const isEdit = this.#putAside?.how === "editing" && first?.key === this.#putAside.key;
    if (!isEdit) return this.outbox.add(entry);
    this.#putAside = undefined;
    this.outbox.resend(first, { line: undefined, ...entry });
  }

  #draw() {
    // A tap that waited for its prompt is carried out while drawing, and may ask to draw again.
    if (this.#isDrawing) return queueMicrotask(this.draw);
    this.#isDrawing = true;
    try {
      this.#show();
    } finally {
      this.#isDrawing = false;
    }
  }

  #show() {
    const [desk, parts, picker] = [this.#desk, this.#parts, this.#picker];
    const { match, events } = desk;
    speakOf(match);
    const { face, isSpelling } = this.#face();
    const { entries, isOffline } = this.outbox;
    const ghosts = [...entries.flatMap(({ ghost }) => ghost ?? []), ...picker.ghosts];
    const tapped = (/** @type {string} */ piece) =>
      isSpelling ? this.#speller.point(match, piece) : picker.look(piece);
    fill(
      parts.header,
      header(match, this.outbox, () => this.#more()),
    );
    fill(parts.board, match.void && voidNotice(match), board(match, { ...face, ghosts, tapped }));
    fill(parts.last, !match.void && this.#lastPlay());
    fill(parts.requests, requests(desk), this.#unread.warning(events));
    this.#tray.show(face);
    const isSending = entries.length > 0 && !entries[0].refusal && !this.outbox.isHeld;
    this.#tray.element.ariaBusy = String(picker.isWaiting || (isSending && !isOffline));
    if (events === this.#told) return;
    this.#told = events;
    fill(parts.story, story(desk));
    this.#speller.learn(match);
    readAhead(match);
  }

  /** @returns {{face: Face, isSpelling?: boolean}} */
  #face() {
    const [{ match }, picker, outbox] = [this.#copy, this.#picker, this.outbox];
    const { entries, isOffline, isHeld } = outbox;
    const [first] = entries;
    if (match.void) return { face: stranded(outbox) };
    if (!first?.refusal || first.key !== this.#putAside?.key) this.#putAside = undefined;
    if (this.#putAside?.how === "editing" && !first.line && !picker.isBusy)
      this.#putAside = undefined;
    if (first?.refusal && !this.#putAside) return { face: this.#refusal(first) };
    if (this.#putAside?.how === "editing")
      return { face: first.line ? this.#refusal(first) : faceOf(picker) };

    const prompt = !first || isHeld ? match.prompt : (entries.at(-1)?.sequel ?? null);
    const isCutOff = isOffline || Boolean(this.#putAside);
    // Offline, a new play is spelled whole, because its questions cannot be fetched.
    const isBlind = isCutOff && !prompt?.continues && !picker.isBusy && !match.result;
    const early = isBlind && picker.takeEarly();
    if (early) this.#speller.say(early);
    if (isBlind || this.#speller.line) return { face: this.#spelling(), isSpelling: true };
    picker.follow(match, prompt);
    return { face: this.#withPaperwork(faceOf(picker)) };
  }

  /** @returns {Face} */
  #spelling() {
    const face = this.#speller.face(this.#copy.match);
    const back = () => {
      this.#putAside = undefined;
      this.draw();
    };
    return {
      ...face,
      body: [face.body, entryList("Waiting to be sent", this.outbox.entries)],
      bar: [this.#putAside && key("See the refusal", back), face.bar],
    };
  }

  /**
   * @param {Face} face
   * @returns {Face}
   */
  #withPaperwork(face) {
    const { match, record, post } = this.#desk;
    const { entries, isHeld } = this.outbox;
    if (isHeld) {
      const text = "A question is still open, and these entries wait for its answer.";
      const release = button("They answer it", () => this.outbox.resend(entries[0]));
      const held = notice("warn", text, entryList("Waiting to be sent", entries), release);
      return { ...face, body: [face.body, held] };
    }
    if (this.#picker.isBusy) return face;
    if (!match.result) return { ...face, body: [face.body, deckListOffer(match, record)] };
    const sign = (/** @type {number} */ seat) =>
      post(`${seatName(match, seat)}: sign the result`, "confirmations", { seat });
    return { name: "result", title: `${resultText(match)}.`, body: signatures(match, sign) };
  }

  /** @param {Entry} entry */
  #refusal(entry) {
    const { key, line, draft, body } = entry;
    const action = body?.action ?? (entry.route === "actions" && body?.actions[0]);
    /** @type {import("./desk.js").Record} */
    const replace = (edited, label) => this.outbox.resend(entry, entryFor(edited, label));
    const edit = () => {
      if (line || draft) this.#putAside = { key, how: "editing" };
      if (line) this.#line.open(line);
      else if (draft) this.#picker.edit(draft);
      else if (action.type !== "register_deck") editAction(this.#desk, action, replace);
      else askForDeckList(this.#copy.match, replace, action.seat, action.deck);
    };
    const later = () => {
      this.#putAside = { key, how: "later" };
      this.draw();
    };
    const { box } = this.#line;
    // A typist's hands stay on the keys: the refused line comes back, ready to be mended.
    if (line && !this.#putAside && document.activeElement === box && !box.value) edit();
    return refusal(this.#copy, this.outbox, { edit: line || action ? edit : null, later });
  }

  #lastPlay() {
    const desk = this.#desk;
    const last = undoable(desk, this.outbox);
    const waiting = this.outbox.entries.at(-1);
    const latest = desk.events.findLast(({ seq, action_seq: first }) => seq === first && seq > 1);
    const text = waiting?.label ?? last?.label ?? latest?.text ?? "Nothing is recorded yet.";
    const log = () =>
      sheet("The log", (close) => [
        entryList("Waiting to be sent", this.outbox.entries),
        story(closing(this.#desk, close)),
      ]);
    // It stays in place while there is nothing to take back, or Log would move under a finger.
    const attributes = {
      class: "tool",
      // A play that waits for the server is not an entry yet, so Undo would take the one before it.
      disabled: !last || this.#picker.isWaiting,
      title: last && `Take back “${last.label}”`,
    };
    const undo =
      (last || mayInMatch("scorer", desk.match)) && button("Undo", () => last?.undo(), attributes);
    return [
      h("span", { class: waiting && "pending" }, text),
      button("Log", log, { class: "tool log-tool" }),
      undo,
    ];
  }

  #more() {
    const desk = this.#desk;
    const { match } = desk;
    const share =
      mayInMatch("organiser", match) && actionButton("Access", () => matchAccess(match));
    sheet("More", (close) => {
      const type = this.#line.isOpen()
        ? button("Stop typing plays", this.#line.close, { class: "typing-off" })
        : button("Type plays", () => queueMicrotask(() => this.#line.open()));
      const onclick = (/** @type {Event} */ { target }) =>
        target instanceof Element && target.closest("button") && close();
      const tools = h("div", { class: "row" }, moreTools(desk), type, share);
      tools.addEventListener("click", onclick, { capture: true });
      return h("div", { class: "stack more" }, h("div", {}, matchHeading(match)), tools);
    });
  }
}

/**
 * The prompt and the forms make actions at run time, and the server checks them.
 * @param {Json} action
 * @param {string} label
 * @returns {Omit<Entry, "key">}
 */
const entryFor = (action, label) =>
  action.type === "resync"
    ? { label, route: "resyncs", body: { action } }
    : { label, route: "actions", body: { actions: [action] } };

/**
 * A desk for a sheet, which closes when something is entered from it.
 * @param {import("./desk.js").Desk} desk
 * @param {() => void} close
 * @returns {import("./desk.js").Desk}
 */
function closing(desk, close) {
  /** @type {<Given extends unknown[]>(act: (...given: Given) => void) => (...given: Given) => void} */
  const after =
    (act) =>
    (...given) => {
      close();
      act(...given);
    };
  return { ...desk, record: after(desk.record), post: after(desk.post), offer: after(desk.offer) };
}
