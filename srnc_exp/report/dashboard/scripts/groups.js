// Reviewing candidate new classes: read their rows, name them, and take the accept command away.

import { choose } from "address.js";
import { colour } from "charts.js";
import { data, unpack } from "data.js";
import { el } from "dom.js";
import { rowMap } from "map.js";
import { brief, card, controls, counted, field, grid, legend, menu, paged } from "parts.js";
import { command, csv, download, shellWord } from "taking.js";

const { document } = globalThis;
const COLUMNS = {
  node: "Row",
  cluster: "Group",
  text: "Text",
  label: "Label",
  unknown_score: "Unknown score",
};

export async function groupsTab(run, page, state) {
  const rows = data.rows[run.id] && await unpack(data.rows[run.id]);
  const cards = page.groups.map((group, index) => groupCard(group, index, state));
  const map = rows && rowMap(rows, page, state);
  return [
    card(
      "Candidate new classes",
      el("div", { class: map ? "beside" : "" }, el("div", { class: "groups tiles" }, cards), map),
    ),
    card("Accept the named groups", acceptance(run, page.groups, state)),
    card("Rows", rows ? rowList(run, rows, page.groups, state) : legend(whyNoRows())),
  ];
}

const whyNoRows = () =>
  data.withRows
    ? "The page has room for the rows of only some runs. This run's are in its folder, in review.csv."
    : "This page was built with --no-rows.";

function groupCard(group, index, state) {
  const number = String(group.cluster);
  const open = () => {
    choose({ group: number, q: "", page: "" });
    document.querySelector('[aria-label="Search the rows"]').focus();
  };
  const facts = [
    Number.isFinite(group.evidence) && `evidence ${brief(group.evidence)}`,
    group.nearest_known &&
    `${group.variant ? "may be a variant of" : "nearest known class:"} ${group.nearest_known}`,
  ];
  return el(
    "div",
    {
      class: `group-card ${state.group === number ? "open" : ""}`,
      style: `--own: ${colour(index)}`,
    },
    controls(
      el("h3", {}, `Group ${number}`),
      el("button", {
        onclick: open,
        "aria-label": `Open the ${counted(group.size, "row")} of group ${number}`,
        class: "quiet",
      }, counted(group.size, "row")),
      field(`Name of group ${number}`, `name${number}`, "Name it", "text"),
    ),
    el("small", {}, facts.filter(Boolean).join(" · ")),
    el("p", {}, group.keywords.map((word) => el("span", { class: "chip" }, word))),
    el(
      "ul",
      {},
      group.typical.slice(0, 3).map(([id, text]) => el("li", {}, el("code", {}, id), " ", text)),
    ),
  );
}

function acceptance(run, groups, state) {
  const named = groups
    .map(({ cluster }) => [cluster, state[`name${cluster}`]?.trim()])
    .filter(([, name]) => name)
    .map((pair) => shellWord(pair.join("=")));
  const words = ["srnc-exp accept", shellWord(folderOf(run)), named.join(" ") || "GROUP=NAME"];
  return [
    command(words.join(" "), named.length > 0),
    legend(
      "Type names above, then run this to train again. One name given twice merges two groups, ",
      "and a known class's name folds a group into that class.",
    ),
  ];
}

// From where the page lies, so the command works in any folder and the page stores no path.
function folderOf(run) {
  const found = location.protocol === "file:" && location.pathname.match(/^(.*)\/report\/[^/]+$/);
  const out = found ? decodeURIComponent(found[1]).replace(/^\/(?=\w:)/, "") : "OUT";
  return `${out}/runs/${run.id}`;
}

function rowList(run, everything, groups, state) {
  const chosen = groups.filter((group) => !state.group || String(group.cluster) === state.group);
  const rows = everything.filter((row) => state.group ? row.cluster === state.group : row.cluster);
  const size = chosen.reduce((sum, group) => sum + group.size, 0);
  const words = (state.q ?? "").toLowerCase().split(/\s+/);
  const found = rows.filter((row) => {
    const text = `${row.node} ${row.text} ${row.label}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const columns = Object.keys(COLUMNS).filter((column) => rows.some((row) => row[column]));
  const values = (row) => columns.map((column) => row[column]);
  const cells = (row) =>
    columns.map((column) => {
      const text = column === "unknown_score" ? brief(Number(row[column])) : row[column];
      return el("div", { class: column }, text);
    });
  const [shown, pager] = paged(found);
  const options = groups.map(({ cluster }) => [String(cluster), `Group ${cluster}`]);
  const file = `${run.id}-${state.group ? `group-${state.group}` : "groups"}.csv`;
  return [
    controls(
      menu("Group", "group", [["", "All groups"], ...options]),
      field("Search the rows", "q", "Search the rows"),
      download("Export CSV", file, () => csv([columns, ...found.map(values)])),
    ),
    controls(pager),
    rows.length < size &&
    legend(`The page holds ${rows.length} of these ${size} rows. The run's folder has all.`),
    grid(columns.map((column) => COLUMNS[column]), shown.map(cells), "rows"),
  ];
}
