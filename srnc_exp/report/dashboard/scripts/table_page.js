// One table, with its figures, its paired tests and its files.

import { link } from "address.js";
import { cellName, data, isInCell, unpack } from "data.js";
import { el } from "dom.js";
import { badge, card, controls, heading, lead, legend, missing, pairs, scrolling } from "parts.js";
import { command, download } from "taking.js";
import { tickBar, tickBox } from "ticks.js";

const FORMATS = { csv: "CSV", tex: "LaTeX", md: "Markdown" };

export async function tablePage([name]) {
  const table = data.tables.find((own) => own.name === name);
  if (!table) return missing("table", name);
  const { description, sheets: [results, ...tests], figures, facts, commands, texts } =
    await unpack(table.page);
  const runs = data.runs.filter((run) => run.tables.includes(name));
  const describe = (cell) => {
    const run = runs.find((own) => isInCell(own, cell));
    return run ? cellName(run) : cell;
  };
  const files = Object.entries(FORMATS).map(([suffix, text]) =>
    download(text, `${name}.${suffix}`, () => texts[suffix])
  );
  return [
    heading(table.title),
    description && lead(description),
    controls(el("span", { class: "range" }, progress(name, runs)), files),
    el("div", { class: "card" }, sheet(results, name)),
    tickBar("Tick cells to overlay their mean curves.", describe, { mean: "1" }),
    figures.map(figure),
    tests.map((own) => card(own.title, sheet(own))),
    card("How it was made", pairs([...facts, ...commands.map((own) => ["Command", command(own)])])),
  ];
}

function progress(table, runs) {
  return [...Map.groupBy(runs.flatMap((run) => run.badges), String)].map(([status, { length }]) =>
    el(
      "a",
      { href: link(["runs"], { table, status }), class: "progress" },
      `${length} `,
      badge(status),
    )
  );
}

// As an image, an SVG can run no script and its ids cannot clash with another's.
function figure(own) {
  const bytes = (kind) => Uint8Array.from(atob(own[kind]), (char) => char.charCodeAt(0));
  const file = (kind) => download(kind.toUpperCase(), `${own.name}.${kind}`, () => bytes(kind));
  const picture = own.svg && [
    el("img", { src: `data:image/svg+xml;base64,${own.svg}`, alt: own.title }),
    controls(file("svg"), file("pdf")),
  ];
  const content = el(
    "div",
    { class: "card" },
    own.sheet && sheet(own.sheet),
    picture,
    own.caption && legend(own.caption),
  );
  return el("section", {}, el("h2", {}, own.title), content);
}

const marks = (letters) => letters && el("sup", {}, letters);

function sheet({ pieces, legend: text, footnotes }, table) {
  const note = ([mark, own]) => el("p", { class: "footnote" }, marks(mark), " ", own);
  return [
    pieces.map((own) => piece(own, table)),
    legend(text),
    Object.entries(footnotes).map(note),
  ];
}

function piece({ spans, corner, headings, rows, numeric }, table) {
  const group = ([text, colspan]) => el("th", { colspan, class: "group" }, el("span", {}, text));
  const title = (own) =>
    el("th", {}, own.levels.at(-1), marks(own.marks), el("small", {}, own.detail));
  const head = [
    spans.map((level) => el("tr", {}, el("td"), level.map(group))),
    el("tr", {}, el("th", {}, corner), headings.map(title)),
  ];
  const body = rows.map(([name, entries]) => {
    // The metrics of one cell share their runs, so only the first has a box.
    const box = ({ setting }, i) =>
      setting && entries.findIndex((own) => own.setting === setting) === i &&
      tickBox(`${table}~${setting}`, `${name}, ${headings[i].levels[0]}`);
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      entries.map((own, i) => entry(own, box(own, i), table)),
    );
  });
  const kind = `sheet ${numeric ? "numeric" : ""}`;
  return scrolling(el("table", { class: kind }, el("thead", {}, head), el("tbody", {}, body)));
}

function entry({ text, details, setting, strong, muted, marks: letters }, box, table) {
  return el(
    "td",
    { class: strong ? "strong" : muted && "muted" },
    box,
    setting ? el("a", { href: link(["runs"], { cell: `${table}~${setting}` }) }, text) : text,
    marks(letters),
    details.map((detail) => el("small", {}, detail)),
  );
}
