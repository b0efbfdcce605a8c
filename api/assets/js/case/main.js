// The script of a case file. The service packs it, and all that it imports, into the file.

import { showReplay } from "./replay.js";
import { sourceText } from "./source.js";
import { showVerdict } from "./verdict.js";

const file = sourceText();
// A copy that a browser saves keeps this mark, which tells it from a forgery.
const isSavedAgain = "opened" in document.documentElement.dataset;
document.documentElement.dataset.opened = "";

await showVerdict(file, isSavedAgain);

const replay = JSON.parse(document.getElementById("replay")?.textContent ?? "null");
const place = document.getElementById("table");
const log = document.getElementById("transcript")?.parentElement;
if (replay?.turns.length > 1 && place && log) showReplay(replay, place, log);
