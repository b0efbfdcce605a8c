// Entering dice.

import { die } from "../table/pieces.js";
import { grid, key } from "./keys.js";

/**
 * @param {import("../core/types.js").Input} input It takes a `die` or `dice`.
 * @param {{entered: number[], give: (value: number | number[], isDone?: boolean) => void}} roll
 */
export function dicePad({ field, takes }, { entered, give }) {
  const isOne = takes.type === "die";
  const faces = "faces" in takes ? [...new Set(takes.faces)] : [];
  const keys = faces.map((face) =>
    key(die(face), () => give(isOne ? face : [...entered, face]), {
      gives: { [field]: face },
      repeats: !isOne && `${field} ${face}`,
    }),
  );
  return grid(keys, "narrow");
}
