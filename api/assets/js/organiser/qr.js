import { read, request } from "../core/api.js";
import { h } from "../core/dom.js";

/**
 * @param {string} text
 * @param {string} alt
 */
export async function qrCode(text, alt) {
  const headers = { "Content-Type": "application/json" };
  const init = { method: "POST", headers, body: JSON.stringify({ text }) };
  const picture = await read(await request("/v1/qr-codes", init), "text");
  return h("img", { class: "qr", alt, src: `data:image/svg+xml,${encodeURIComponent(picture)}` });
}

/** Whether the page was opened at a loopback address, which no other device can use. */
export const isLocalAddress = () => /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
