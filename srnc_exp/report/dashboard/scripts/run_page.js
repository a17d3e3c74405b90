// One run.

import { changed, link } from "address.js";
import { changesTab, relatives } from "changes.js";
import { confusionCard } from "confusion.js";
import { curveCharts } from "curves.js";
import { data, keysOf, pageOf, runName, settingsOf, splitName } from "data.js";
import { detectionTab, hiddenClasses } from "detection.js";
import { el } from "dom.js";
import { groupsTab } from "groups.js";
import { labelTab } from "labelling.js";
import { withStrokes } from "lines.js";
import { alerts, badge, card, grid, heading, lead, legend, missing, pairs, score } from "parts.js";
import { reliabilityCard } from "reliability.js";
import { rowsTab } from "rows.js";
import { command } from "taking.js";

export async function runPage([id], state) {
  const run = data.byId.get(id);
  if (!run) return missing("run", id);
  const page = await pageOf(run);
  const canLabel = Boolean(data.rows[run.id]);
  const tabs = [
    ["Overview", overview],
    page.groups.length > 0 && ["Groups", groupsTab],
    canLabel && ["Label", labelTab],
    canLabel && ["Rows", rowsTab],
    page.changes && ["Changes", changesTab],
    (page.detection.length > 0 || page.hidden?.length > 0) && ["Detection", detectionTab],
    ["Settings", settingsTab],
  ].filter(Boolean);
  const [shown, content] = tabs.find(([name]) => name.toLowerCase() === state.tab) ?? tabs[0];
  const tab = ([name]) =>
    el("a", {
      href: changed({ tab: name.toLowerCase(), q: "", page: "" }),
      "aria-current": name === shown && "page",
    }, name);
  const seeds = el(
    "a",
    { href: link(["runs"], { q: `setting=${run.setting}` }) },
    "all seeds of this setting",
  );
  return [
    heading(runName(run), " ", badge(run.status)),
    lead(el("code", {}, run.id), " · ", seeds),
    relatives(run),
    alerts([page.error], "error"),
    alerts(page.warnings, "warning"),
    hiddenClasses(page),
    el("nav", { class: "tabs", "aria-label": "Parts of the run" }, tabs.map(tab)),
    el("div", { key: shown }, await content(run, page, state)),
  ];
}

function overview(run, page) {
  const names = keysOf(Object.values(run.scores));
  const scores = Object.entries(run.scores).map((
    [split, own],
  ) => [splitName(split), ...names.map((name) => score(own[name], name))]);
  const header = ["Split", ...names.map((name) => data.metrics[name])];
  const curves = curveCharts(withStrokes([{ name: run.method, runs: [run], pages: [page] }]));
  return [
    page.command && card("Command that repeats it", command(page.command)),
    page.traceback && card("Traceback", el("pre", {}, page.traceback)),
    names.length > 0 && card("Scores", grid(header, scores, "numeric scores")),
    reliabilityCard(run, page),
    page.confusion.length > 0 && confusionCard(page.confusion),
    run.status === "finished"
      ? curves && card("Curves", curves)
      : card("Curves so far", curves || legend("Nothing has been logged.")),
  ];
}

const settingsTab = (run, page) => [
  card("Settings", pairs(Object.entries(settingsOf(run)))),
  page.about.length > 0 && card("Details", pairs(page.about)),
];
