// Builds elements and updates the page in place. Text only ever enters it as text nodes.

const { document } = globalThis;

// Set on the element itself, since an attribute cannot hold them or follow the reader's changes.
const PROPERTIES = /^(on[a-z]+|key|plot|value|checked)$/;

// A child that is left out keeps its place, so that its siblings are not rebuilt when it comes.
const asNode = (child) => (child || child === 0 ? child : document.createComment(""));

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...children.flat(Infinity).map(asNode));
  element.own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (PROPERTIES.test(name)) element[name] = element.own[name] = value;
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  return element;
}

// Makes `old` look like `fresh`, keeping the focus, the caret and what was scrolled or zoomed.
export function morph(old, fresh) {
  if (!fresh.own) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (!fresh.plot) { // the inside of a chart is Plotly's
    morphAttributes(old, fresh);
    morphChildren(old, fresh);
  }
  for (const name of Object.keys({ ...old.own, ...fresh.own })) {
    if (old[name] !== fresh[name]) old[name] = fresh[name];
  }
  old.own = fresh.own;
}

function morphAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh) {
  const wanted = byKey(fresh);
  const present = byKey(old);
  for (const [key, child] of present) if (!wanted.has(key)) child.remove();
  let next = old.firstChild;
  for (const [key, child] of wanted) {
    const kept = present.get(key);
    if (kept) morph(kept, child);
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? child, next);
  }
}

function byKey(parent) {
  let position = 0;
  const keyOf = (child) => `${child.nodeName} ${child.key ? `=${child.key}` : position++}`;
  return new Map([...parent.childNodes].map((child) => [keyOf(child), child]));
}
