// The list of runs. Only one page of it is ever in the document.

import { changed, choose, link, listed } from "address.js";
import { data, differing, keysOf, runName, unique } from "data.js";
import { el } from "dom.js";
import { faultsIn, matchingRuns, valueOf } from "filter.js";
import {
  alerts,
  badge,
  button,
  controls,
  field,
  fixed,
  grid,
  heading,
  lead,
  legend,
  menu,
  paged,
  row,
  score,
} from "parts.js";
import { csv, download } from "taking.js";
import { tickBar, tickBox } from "ticks.js";

const STATUSES = ["finished", "running", "queued", "interrupted", "failed", "OOM", "warning"];
const name = (_, run) =>
  el("a", { href: link(["run", run.id]), title: run.id }, run.method || run.id);
const COLUMNS = [
  ["method", "Method", name],
  ["dataset", "Dataset", String],
  ["variant", "Variant", String],
  ["seed", "Seed", String],
  ["status", "Status", (_, run) => run.badges.map(badge)],
  ["val", "Validation", (value, _, metric) => score(value, metric)],
  ["test", "Test", (value, _, metric) => score(value, metric)],
  ["seconds", "Seconds", fixed],
  ["ended", "Ended (UTC)", (time) => time?.slice(0, 16)],
];

export function runList([filter], chosen) {
  if (filter) { // #runs/FILTER is short for #runs?q=FILTER
    location.replace(link(["runs"], { ...chosen, q: filter }));
    return heading("Runs");
  }
  const state = { sort: "-ended", metric: "micro_f1", ...chosen };
  const runs = matchingRuns(state);
  const [shown, pager] = paged(runs);
  const cells = (run) =>
    COLUMNS.map(([key, , show]) => show(valueOf(run, key, state.metric), run, state.metric));
  const rows = shown.map((run) => row([tickBox(run.id, runName(run)), ...cells(run)], run.id));
  const tickAll = () =>
    choose({ ticked: unique([...listed(state.ticked), ...shown.map((run) => run.id)]).join(",") });
  const describe = (id) => data.byId.has(id) ? runName(data.byId.get(id)) : id;
  const metrics = Object.entries({ micro_f1: "Micro-F1 (%)", ...data.metrics });
  return [
    heading("Runs"),
    state.cell && lead(
      `Those of one cell of the table ${state.cell.split("~")[0]}. `,
      el("a", { href: changed({ cell: "" }) }, "Show all runs"),
    ),
    controls(
      field("Filter", "q", "Filter, such as: cora model=ths seed=0,1"),
      menu("Table", "table", [["", "Any table"], ...data.tables.map(({ name }) => [name, name])]),
      menu("Status", "status", [["", "Any status"], ...STATUSES.map((own) => [own, own])]),
      menu("Score", "metric", metrics),
    ),
    alerts(faultsIn(state.q), "warning"),
    tickBar("Tick runs to overlay their curves.", describe),
    el(
      "div",
      { class: "card" },
      controls(
        pager,
        button("Tick these", tickAll),
        download("Export CSV", "runs.csv", () => runsCsv(runs)),
      ),
      runs.length
        ? grid(
          [
            el("th", { "aria-label": "Tick" }),
            ...COLUMNS.map((own) => sorter(own, state.sort)),
          ],
          rows,
          "runs",
        )
        : el("p", {}, "No such run. Nothing matches the filter."),
      legend(
        `Validation and Test are ${
          data.metrics[state.metric] ?? "scores"
        }. Test is the mean over a run's test sets.`,
      ),
    ),
  ];
}

function sorter([key, title], sort) {
  const order = { [key]: "ascending", [`-${key}`]: "descending" }[sort];
  const onclick = () => choose({ sort: order === "descending" ? key : `-${key}`, page: "" });
  return el("th", { "aria-sort": order }, el("button", { class: "sorter", onclick }, title));
}

function runsCsv(runs) {
  const fields = ["id", "method", "dataset", "variant", "seed", "status", "seconds", "ended"];
  const settings = differing(runs.map((run) => run.settings)).filter((key) => key !== "dataset");
  const scores = runs.map((run) =>
    Object.fromEntries(
      Object.entries(run.scores).flatMap(([split, own]) =>
        Object.entries(own).map(([metric, value]) => [`${split}/${metric}`, value])
      ),
    )
  );
  const names = keysOf(scores);
  const line = (run, i) => [
    ...fields.map((key) => run[key]),
    ...names.map((key) => scores[i][key]),
    ...settings.map((key) => run.settings[key]),
  ];
  return csv([[...fields, ...names, ...settings], ...runs.map(line)]);
}
