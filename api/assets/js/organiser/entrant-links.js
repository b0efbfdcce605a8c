// The links by which entrants open their own pages.

import { send } from "../core/api.js";
import { accessLink } from "../core/session.js";

/**
 * An entrant's link. Its idempotency key makes asking again give the same token, so a sheet can be
 * printed twice. One that has been revoked is replaced.
 * @param {string} tournament
 * @param {number} entrant
 */
export async function entrantLink(tournament, entrant) {
  let key = `entrant ${entrant} of ${tournament}`;
  for (;;) {
    const issued = await send("POST", "/v1/tokens", { role: "entrant", tournament, entrant }, key);
    if (!issued.revoked_at) return accessLink(`/tournaments/${tournament}/me`, issued.token);
    key = `after ${issued.id}`;
  }
}
