// Reviewing candidate new classes: read their rows, then name, split or merge them.

import { acceptCard } from "accepting.js";
import { choose } from "address.js";
import { colour } from "charts.js";
import { unique } from "data.js";
import { decisionsOf } from "decisions.js";
import { el } from "dom.js";
import { rowMap } from "map.js";
import { brief, card, controls, counted, legend, menu } from "parts.js";
import { rowList, rowsOf, whyNoRows } from "rows.js";

const { document } = globalThis;

export async function groupsTab(run, page, state) {
  const [rows, decisions] = [await rowsOf(run), decisionsOf(run)];
  const groups = groupsNow(page, rows, decisions);
  const open = groups.find(({ number }) => number === decisions.leader(state.group));
  const cards = groups.map((group) => groupCard(group, groups, group === open, decisions));
  const map = rowMap(rows, page, state);
  const options = [["", "All groups"], ...groups.map(({ number }) => [number, `Group ${number}`])];
  // A row that was taken out stays in sight, so that it can be put back.
  const home = (row) => decisions.groupOf(row) || decisions.leader(row.cluster);
  const listed = rows.filter((row) => row.cluster && (!open || home(row) === open.number));
  const absent = (open ? [open] : groups).reduce(
    (sum, { size, own }) => sum + size - own.length,
    0,
  );
  return [
    card(
      "Candidate new classes",
      el("div", { class: map ? "beside" : "" }, el("div", { class: "groups tiles" }, cards), map),
      legend(
        "Only some rows of a named group get its name, about as many as you labelled of each other ",
        "class. With far more, ordinary rows would look new. A known class's name folds a group into it.",
      ),
    ),
    acceptCard(run, page, rows, decisions),
    card(
      "Rows",
      rows.length > 0
        ? rowList(run, page, rows, listed, menu("Group", "group", options), state)
        : legend(whyNoRows()),
      rows.length > 0 && absent > 0 &&
        legend(`${counted(absent, "more row")} are in the run's folder.`),
    ),
  ];
}

// The run's groups, after the reader's splits and merges.
function groupsNow(page, rows, decisions) {
  const found = new Map(page.groups.map((own, index) => [String(own.cluster), { ...own, index }]));
  const [before, after] = [(row) => row.cluster, (row) => decisions.groupOf(row)]
    .map((groupOf) => Map.groupBy(rows, groupOf));
  const numbers = unique(
    [...found.keys(), ...after.keys()].filter(Boolean).map((own) => decisions.leader(own)),
  );
  const placeOf = (number) => found.get(number.split(".")[0])?.index ?? 0;
  return numbers.sort((a, b) => placeOf(a) - placeOf(b)).map((number) => {
    const parts = [...found].filter(([own]) => decisions.leader(own) === number);
    const offPage = parts.reduce(
      (sum, [own, { size }]) => sum + size - (before.get(own)?.length ?? 0),
      0,
    );
    const own = after.get(number) ?? [];
    return {
      ...parts.length === 1 && parts[0][1],
      ...{ number, own, index: placeOf(number), size: own.length + offPage },
      keywords: unique(
        parts.flatMap(([, part]) => part.keywords.slice(0, Math.ceil(8 / parts.length))),
      ),
      typical: own.length ? own.map(({ node, text }) => [node, text]) : parts[0]?.[1].typical ?? [],
      merged: [...decisions.merged.keys()].filter((other) => decisions.leader(other) === number),
    };
  });
}

function groupCard(group, groups, isOpen, decisions) {
  const { number, size } = group;
  const open = () => {
    choose({ group: number, q: "", page: "" });
    document.querySelector('[aria-label="Search the rows"]')?.focus();
  };
  const oninput = ({ target }) =>
    decisions.decide([["names", number, target.value]], { joinsLast: true });
  const taking = group.own.filter((row) => decisions.takesName(row)).length;
  const facts = [
    taking > 0 && `${taking} of its ${size} rows would get the name`,
    group.merged.length > 0 && `merged with ${group.merged.join(", ")}`,
    Number.isFinite(group.evidence) && `evidence ${brief(group.evidence)}`,
    group.nearest_known &&
    `${group.variant ? "may be a variant of" : "nearest known class:"} ${group.nearest_known}`,
  ];
  const label = `Open the ${counted(size, "row")} of group ${number}`;
  const value = decisions.names.get(number) ?? "";
  return el(
    "div",
    {
      key: number,
      class: `group-card ${isOpen ? "open" : ""}`,
      style: `--own: ${colour(group.index)}`,
    },
    controls(
      el("h3", {}, `Group ${number}`),
      el("button", { onclick: open, "aria-label": label, class: "quiet" }, counted(size, "row")),
      el("input", {
        type: "text",
        value,
        placeholder: "Name it",
        "aria-label": `Name of group ${number}`,
        oninput,
      }),
      groups.length > 1 && merger(number, groups, decisions),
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

// The other group joins this one, whose card and focus therefore stay. A button does it, since the
// arrow keys change a menu at every step.
function merger(number, groups, decisions) {
  const others = groups.filter((own) => own.number !== number);
  const onclick = ({ target }) => {
    const other = target.nextSibling.value;
    const name = decisions.nameOf(number) || decisions.nameOf(other);
    decisions.decide([["merged", other, number], ["names", number, name]]);
  };
  return el(
    "span",
    { class: "merger" },
    el(
      "button",
      { class: "quiet", onclick, "aria-label": `Merge into group ${number}` },
      "Merge with",
    ),
    el(
      "select",
      { "aria-label": `Group to merge into group ${number}` },
      others.map((own) => el("option", { key: own.number, value: own.number }, own.number)),
    ),
  );
}
