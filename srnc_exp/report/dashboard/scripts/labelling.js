// One row at a time, with one key for each class.

import { acceptCard } from "accepting.js";
import { changed } from "address.js";
import { decisionsOf } from "decisions.js";
import { el } from "dom.js";
import { button, card, controls, grid, legend, menu, pairs } from "parts.js";
import { classesOf, classForm, reasons, rowsOf, verdict } from "rows.js";

const { document } = globalThis;
const KEYS = [..."1234567890abcdefghijklmnopqrstuvwxyz"];
const NAMES = { Backspace: "⌫", ArrowRight: "→" };

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches?.("input:not([type=checkbox]), select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const keyOf = (own) => own.getAttribute("aria-keyshortcuts").toLowerCase();
  const pressed = buttons.find((own) => keyOf(own) === event.key.toLowerCase());
  if (pressed) event.preventDefault();
  pressed?.click();
});

function keyed(key, text, act, enabled = true) {
  const own = button(
    [key && el("kbd", { "aria-hidden": "true" }, NAMES[key] ?? key), text],
    act,
    enabled,
  );
  if (key) own.setAttribute("aria-keyshortcuts", key);
  return own;
}

export async function labelTab(run, page, state) {
  const [rows, decisions] = [await rowsOf(run), decisionsOf(run)];
  const ranked = (by) => rows.filter((row) => row[by]).sort((a, b) => a[by] - b[by]);
  const [worth, doubted] = [ranked("worth"), ranked("doubt")];
  const options = [
    ["worth", `Rows most worth labelling (${worth.length})`],
    ["doubted", `Labels that the model doubts (${doubted.length})`],
  ];
  if (!worth.length) options.reverse();
  const queue = (state.queue ?? options[0][0]) === "doubted" ? doubted : worth;
  // Found anew for each key, which may come before the page is drawn again.
  const next = () => queue.find((row) => !decisions.labels.has(row.node));
  const give = (name) => next() && decisions.decide([["labels", next().node, name]]);
  const [row, done] = [next(), queue.filter(({ node }) => decisions.labels.has(node)).length];
  const choice = (name, index) => keyed(KEYS[index], name, () => give(name), Boolean(row));
  const byNode = new Map(rows.map((own) => [own.node, own]));
  return [
    card(
      "Label one row at a time",
      controls(
        menu("Which rows", "queue", options),
        el("span", { class: "range", role: "status" }, `${done} of ${queue.length} done`),
      ),
      el(
        "div",
        { class: "current", "aria-live": "polite" },
        row ? current(row, byNode, decisions) : ending(queue, decisions),
      ),
      el("div", { class: "controls choices" }, classesOf(page, decisions).map(choice)),
      controls(
        classForm("Another class, or a new one", page, decisions, give, Boolean(row)),
        keyed("ArrowRight", "Skip", () => give(""), Boolean(row)),
        keyed("Backspace", "Undo", () => decisions.undo(), decisions.history.length > 0),
      ),
    ),
    acceptCard(run, page, rows, decisions),
    card("Labels that the model doubts", doubtList(doubted, decisions)),
  ];
}

const current = (row, byNode, decisions) => [
  el("code", {}, row.node),
  el("p", { class: "text" }, row.text),
  pairs([["The model says", verdict(row, decisions)], [
    "What weighed most, and the nearest labels",
    reasons(row, byNode),
  ]]),
];

function ending(queue, decisions) {
  const skipped = queue.filter(({ node }) => decisions.labels.get(node) === "");
  const again = () => decisions.decide(skipped.map(({ node }) => ["labels", node, null]));
  return [
    "No row is left. ",
    skipped.length > 0 && button(`Show the ${skipped.length} skipped again`, again),
  ];
}

function doubtList(doubted, decisions) {
  if (!doubted.length) return legend("None stands out.");
  const cells = (row) => [
    [el("code", {}, row.node), el("div", { class: "text" }, row.text)],
    ...[row.label, row.label_seems, decisions.labels.get(row.node)],
  ];
  return [
    grid(["Row", "Its label", "Seems to be", "You say"], doubted.map(cells)),
    legend(
      "Similar rows have other labels. ",
      el(
        "a",
        { href: changed({ queue: "doubted" }), onclick: () => globalThis.scrollTo(0, 0) },
        "Go through them",
      ),
    ),
  ];
}
