// A page that is opened from disk may not read its own file, so this writes the document out again,
// as the service wrote it. `outerHTML` would not do: browsers differ in what they escape.

const VOID = new Set(["br", "hr", "img", "input", "link", "meta"]);
const RAW = new Set(["script", "style"]);

/** @param {string} text */
const escaped = (text) =>
  text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll('"', "&quot;");

/**
 * @param {Node} node
 * @returns {string}
 */
function markup(node) {
  if (node instanceof Text)
    return RAW.has(node.parentElement?.localName ?? "") ? node.data : escaped(node.data);
  if (!(node instanceof Element)) return `<!--${node.nodeValue}-->`;
  const name = node.localName;
  const attributes = [...node.attributes].map((it) => ` ${it.name}="${escaped(it.value)}"`);
  const start = `<${name}${attributes.join("")}>`;
  return VOID.has(name) ? start : `${start}${[...node.childNodes].map(markup).join("")}</${name}>`;
}

/** The file's text. Call it before anything changes the document. */
export const sourceText = () =>
  `<!DOCTYPE ${document.doctype?.name}>\n${markup(document.documentElement)}`;
