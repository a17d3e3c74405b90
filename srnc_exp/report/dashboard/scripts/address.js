// All that the reader chooses is in the address, as #KIND/PART/PART?NAME=VALUE.

const { history } = globalThis;

export function address() {
  const [path, ...query] = location.hash.slice(1).split("?");
  const state = Object.fromEntries(new URLSearchParams(query.join("?")));
  try {
    const [kind, ...parts] = path.split("/").map(decodeURIComponent);
    return { path, kind, parts, state };
  } catch { // a stray % names nothing that could exist
    return { path, kind: "run", parts: [path.slice(path.indexOf("/") + 1)], state };
  }
}

function withState(path, state) {
  const query = String(new URLSearchParams(Object.entries(state).filter(([, value]) => value)));
  return `#${path}${query && "?"}${query}`;
}

export const link = (parts, state = {}) =>
  withState(parts.map(encodeURIComponent).join("/"), state);

// The present view with some choices changed. An empty value takes a choice back.
export function changed(changes) {
  const { path, state } = address();
  return withState(path, { ...state, ...changes });
}

// Changes the view without a step in the history, so that Back leaves it.
export function choose(changes) {
  history.replaceState(history.state, "", changed(changes));
  dispatchEvent(new Event("stale"));
}

export const listed = (text) => (text ? text.split(",") : []);

export function toggled(text, item) {
  const items = listed(text);
  return (items.includes(item) ? items.filter((x) => x !== item) : [...items, item]).join(",");
}
