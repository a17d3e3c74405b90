// A run's rows as a list: why each got its class, and what the reader does with the ticked ones.

import { acceptCard } from "accepting.js";
import { data, unique, unpack } from "data.js";
import { decisionsOf } from "decisions.js";
import { el } from "dom.js";
import {
  brief,
  button,
  card,
  controls,
  counted,
  field,
  grid,
  legend,
  menu,
  paged,
  row as line,
} from "parts.js";
import { csv, download } from "taking.js";

const EXPORTED = [
  ...["node", "cluster", "text", "label", "prediction", "unknown_score"],
  ...["closest_known", "weighed_most"],
];
const ticks = new Map(); // by run; they are no decision, so they end with the page

export const rowsOf = async (run) => data.rows[run.id] ? await unpack(data.rows[run.id]) : [];

export const whyNoRows = () =>
  data.withRows
    ? "The page has room for the rows of only some runs. This run's are in its folder."
    : "This page was built with --no-rows.";

export async function rowsTab(run, page, state) {
  const decisions = decisionsOf(run);
  const kinds = [
    ["", "All rows", (row) => row.text || row.nearest_1 || row.cluster],
    ["decided", "Rows that will be labelled", (row) => decisions.labelOf(row)],
    ["out", "Rows taken out of a group", (row) => decisions.moved.get(row.node) === ""],
    ["doubted", "Labels that the model doubts", (row) => row.doubt],
    page.changes && ["moved", "Rows whose class changed", (row) => row.prediction_before],
  ].filter(Boolean);
  const [, , wanted] = kinds.find(([name]) => name === state.show) ?? kinds[0];
  const rows = await rowsOf(run);
  return [
    card(
      "Rows",
      rowList(run, page, rows, rows.filter(wanted), menu("Which rows", "show", kinds), state),
      legend(
        "The page explains up to 3,000 rows. For all, run ",
        el("code", {}, "srnc-exp predict RUN reasons=true"),
        ".",
      ),
    ),
    acceptCard(run, page, rows, decisions),
  ];
}

// `chooser` is the control by which `rows` were picked from `everything`.
export function rowList(run, page, everything, rows, chooser, state) {
  const decisions = decisionsOf(run);
  const words = (state.q ?? "").toLowerCase().split(/\s+/);
  const found = rows.filter((row) => {
    const text = [row.node, row.text, row.label].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  if (!ticks.has(run.id)) ticks.set(run.id, new Set());
  const ticked = ticks.get(run.id);
  const tick = (row) => {
    const onchange = () => redraw(ticked.delete(row.node) || ticked.add(row.node));
    const checked = ticked.has(row.node);
    return el("input", {
      type: "checkbox",
      checked,
      onchange,
      "aria-label": `Tick row ${row.node}`,
    });
  };
  const byNode = new Map(everything.map((row) => [row.node, row]));
  const cells = (row) => [
    tick(row),
    [el("code", {}, row.node), el("div", { class: "text" }, row.text)],
    verdict(row, decisions),
    reasons(row, byNode),
    fate(row, decisions),
  ];
  const [shown, pager] = paged(found);
  const header = [
    el("th", { "aria-label": "Tick" }),
    "Row",
    "The model says",
    ["Why", el("small", {}, "What weighed most, and the nearest labels")],
    "Will be labelled",
  ];
  const file = () => csv([EXPORTED, ...found.map((row) => EXPORTED.map((key) => row[key]))]);
  return [
    controls(
      chooser,
      field("Search the rows", "q", "Search the rows"),
      download("Export CSV", `${run.id}-rows.csv`, file),
    ),
    // Only ticks in sight count, so that nothing is done to a row that a filter hides.
    actions(page, found, found.filter((row) => ticked.has(row.node)), ticked, decisions),
    controls(pager),
    grid(header, shown.map((row) => line(cells(row), row.node)), "rows"),
  ];
}

const redraw = () => dispatchEvent(new Event("stale"));

function actions(page, found, chosen, ticked, decisions) {
  const apply = (entriesOf) => {
    ticked.clear();
    decisions.decide(chosen.flatMap(entriesOf));
  };
  const give = (name) => chosen.length && apply(({ node }) => [["labels", node, name]]);
  const move = (group) => apply(({ node }) => [["moved", node, group], ["labels", node, null]]);
  const restore = () => apply(({ node }) => [["moved", node, null], ["labels", node, null]]);
  const inGroups = chosen.length > 0 && chosen.every((row) => row.cluster);
  const split = () => {
    const used = new Set([
      ...decisions.moved.values(),
      ...decisions.names.keys(),
      ...decisions.merged.keys(),
    ]);
    let part = 2;
    while (used.has(`${chosen[0].cluster}.${part}`)) part++;
    move(`${chosen[0].cluster}.${part}`);
  };
  const tickAll = () => redraw(found.forEach((row) => ticked.add(row.node)));
  return el(
    "div",
    { class: "controls actions", role: "group", "aria-label": "The ticked rows" },
    chosen.length < found.length || !found.length
      ? button(`Tick all ${found.length.toLocaleString("en")}`, tickAll, found.length > 0)
      : button("Clear ticks", () => redraw(ticked.clear())),
    classForm(
      `Class of ${counted(chosen.length, "ticked row")}`,
      page,
      decisions,
      give,
      chosen.length > 0,
    ),
    page.groups.length > 0 && [
      button("Take out", () => move(""), inGroups),
      button("Split off", split, inGroups),
    ],
    button("Put back", restore, chosen.some((row) => decisions.isByHand(row))),
    button("Undo", () => decisions.undo(), decisions.history.length > 0),
  );
}

// The run's classes, then those that the reader has made up.
export const classesOf = (page, decisions) =>
  unique([...page.classes, ...decisions.names.values(), ...decisions.labels.values()]
    .map((name) => name.trim())).filter(Boolean);

export function classForm(label, page, decisions, give, enabled = true) {
  const onkeydown = (event) => event.key === "Enter" && !event.isComposing && submit(event.target);
  const submit = (input) => {
    if (!enabled || !input.value.trim()) return;
    give(input.value.trim());
    input.value = "";
  };
  const options = classesOf(page, decisions).map((value) => el("option", { value }));
  return el(
    "span",
    { class: "class-form" },
    el("datalist", { id: "classes" }, options),
    el("input", {
      type: "text",
      list: "classes",
      placeholder: label,
      "aria-label": label,
      onkeydown,
    }),
    button("Give class", (event) => submit(event.target.previousSibling), enabled),
  );
}

export function verdict(row, decisions) {
  const group = decisions.groupOf(row);
  const sureness = row.confidence && ` (${Math.round(100 * row.confidence)}%)`;
  const facts = [
    group && `group ${group}`,
    row.closest_known && `closest to ${row.closest_known}`,
    row.cluster && row.unknown_score && `unknown score ${brief(Number(row.unknown_score))}`,
    row.prediction_before && `before: ${row.prediction_before}`,
    row.label && `labelled ${row.label}`,
    row.label_seems && `seems to be ${row.label_seems}`,
  ];
  return [row.prediction, sureness, el("small", {}, facts.filter(Boolean).join(" · "))];
}

export function reasons(row, byNode) {
  const chips = (row.weighed_most?.split(", ") ?? []).map((word) =>
    el("span", { class: "chip" }, word)
  );
  const near = [1, 2, 3].filter((rank) => row[`nearest_${rank}`]).map((rank) => {
    const node = row[`nearest_${rank}`];
    const text = el("span", { class: "near-text" }, byNode.get(node)?.text);
    return el("li", {}, el("b", {}, row[`nearest_${rank}_label`]), ` ${node} `, text);
  });
  return [
    chips,
    near.length > 0 && el("ul", { class: "near", "aria-label": "Nearest labelled rows" }, near),
  ];
}

function fate(row, decisions) {
  const label = decisions.labelOf(row);
  if (label) return el("b", { class: "fate" }, label);
  if (decisions.takesName(row)) return el("small", { class: "fate" }, "with its group's name");
  return decisions.moved.get(row.node) === "" && el("small", { class: "fate" }, "no: taken out");
}
