// A browser holds one token. While a player keeps score it is their seat's, and their own waits
// beside the scorekeeper's copies, so that signing out removes it too.

import { Problem, newKey, request, send } from "../core/api.js";
import { recall, remember, setToken, token } from "../core/session.js";

const WAITING = "kept.player";

/** @returns {{token: string, page: string} | null} */
export const waitingPlayer = () => recall(WAITING);

/**
 * Gives the browser the player's own token again.
 * @param {ReturnType<typeof waitingPlayer>} [player]
 */
export function leaveSeat(player = waitingPlayer()) {
  if (player) setToken(player.token);
}

/**
 * Opens the scorekeeper as the player's seat.
 * @param {string} tournament
 * @param {string} match
 */
export async function takeSeat(tournament, match) {
  const issue = (/** @type {string} */ key) => {
    remember("seat-key", { match, key });
    return send("POST", `/v1/tournaments/${tournament}/me/seat-token`, undefined, key);
  };
  // The same key gives the same token, under which the entries that are still waiting were sent.
  const earlier = recall("seat-key");
  let seat = await issue(earlier?.match === match ? earlier.key : newKey());
  if (earlier?.match === match && (await isRevoked(seat.token))) seat = await issue(newKey());
  const player = { token: token(), page: `/tournaments/${tournament}/me` };
  setToken(seat.token);
  remember(WAITING, player);
  location.assign(`/matches/${seat.match}/score`);
}

/** @param {string} secret */
const isRevoked = (secret) =>
  request("/v1/me", { credentials: "omit", headers: { Authorization: `Bearer ${secret}` } }).then(
    () => false,
    (error) => error instanceof Problem && error.status === 401,
  );
