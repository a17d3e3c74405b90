// Ticking runs or cells for a comparison. The ticks stay in sight whatever is filtered out.

import { address, choose, link, listed, toggled } from "address.js";
import { el } from "dom.js";
import { button, controls } from "parts.js";

export function tickBox(name, label) {
  const { ticked } = address().state;
  const onchange = () => choose({ ticked: toggled(address().state.ticked, name) });
  const checked = listed(ticked).includes(name);
  return el("input", { type: "checkbox", checked, onchange, "aria-label": `Compare ${label}` });
}

// `describe` names a tick; `state` is how the comparison opens.
export function tickBar(hint, describe, state) {
  const { ticked } = address().state;
  const names = listed(ticked);
  const chip = (name) => {
    const onclick = () => choose({ ticked: toggled(ticked, name) });
    const label = `Untick ${describe(name)}`;
    return el("button", { class: "chip", onclick, "aria-label": label }, `${describe(name)} ×`);
  };
  const compare = () => location.hash = link(["compare", ...names], state);
  return controls(
    button(`Compare ${names.length} ticked`, compare, names.length > 0),
    button("Clear ticks", () => choose({ ticked: "" }), names.length > 0),
    el("div", { class: "ticks" }, names.length ? names.map(chip) : hint),
  );
}
