// SHA-256 and Ed25519 over hex, from the browser's own WebCrypto.

const encoder = new TextEncoder();

/** @param {string} hex */
const bytesOf = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/**
 * @param {string} text
 * @param {string} [before] The hex of bytes that are hashed first.
 */
export async function sha256(text, before = "") {
  const [start, rest] = [bytesOf(before), encoder.encode(text)];
  const all = new Uint8Array(start.length + rest.length);
  all.set(start);
  all.set(rest, start.length);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", all));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} key */
export async function fingerprintOf(key) {
  return (await sha256("", key)).slice(0, 32).replace(/(.{4})(?!$)/g, "$1-");
}

/** Asks with a key that is known to be good, so that a file cannot make the answer no. */
export async function hasEd25519() {
  const basePoint = bytesOf(`58${"66".repeat(31)}`);
  return crypto.subtle.importKey("raw", basePoint, "Ed25519", false, ["verify"]).then(
    () => true,
    () => false,
  );
}

/**
 * @param {string} key
 * @param {string} message
 * @param {string} signature
 */
export async function isSigned(key, message, signature) {
  try {
    const known = await crypto.subtle.importKey("raw", bytesOf(key), "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify(
      "Ed25519",
      known,
      bytesOf(signature),
      encoder.encode(message),
    );
  } catch {
    return false;
  }
}
