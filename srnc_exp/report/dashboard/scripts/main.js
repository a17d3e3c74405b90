// Shows the view that the address names, again whenever the address or the data changes.

import { address, link } from "address.js";
import { drawCharts } from "charts.js";
import { comparePage } from "compare.js";
import { data, load } from "data.js";
import { el, morph } from "dom.js";
import { follow, watching } from "live.js";
import { alerts, heading, missing } from "parts.js";
import { runList } from "run_list.js";
import { runPage } from "run_page.js";
import { sidebar } from "sidebar.js";
import { studyPage } from "study.js";
import { tablePage } from "table_page.js";
import { followTheme } from "theme.js";

const { document, history, scrollTo } = globalThis;
const VIEWS = new Map(Object.entries({
  runs: runList,
  run: runPage,
  compare: comparePage,
  table: tablePage,
  study: studyPage,
  problems: () => [heading("Problems"), alerts(data.problems, "error")],
}));
const root = Object.assign(document.getElementById("page"), { own: {} });
let turn = 0;
let shownPath = null;

async function show() {
  const own = ++turn;
  const { path, kind, parts, state } = address();
  const content = await (VIEWS.get(kind)?.(parts, state) ?? missing("page", path));
  if (own !== turn) return; // the reader has moved on meanwhile
  const main = el("main", { key: path }, content);
  morph(root, el("div", { id: "page" }, sidebar([kind, ...parts], watching), main));
  const title = document.querySelector("h1");
  document.title = `${title.textContent} · srnc-exp`;
  if (path !== shownPath) {
    if (shownPath !== null) title.focus({ preventScroll: true });
    scrollTo(0, history.state?.scrolled ?? 0);
    shownPath = path;
  }
  drawCharts();
}

function arrive() {
  const [table] = data.tables;
  if (!address().path) {
    history.replaceState(null, "", link(table ? ["table", table.name] : ["runs"]));
  }
  document.body.classList.remove("menu-open");
  show();
}

await load(JSON.parse(document.getElementById("data").textContent));
followTheme();
// The browser would restore the place before the view is there.
history.scrollRestoration = "manual";
for (const event of ["scrollend", "click"]) {
  addEventListener(event, () => history.replaceState({ scrolled: globalThis.scrollY }, ""), true);
}
addEventListener("hashchange", arrive);
addEventListener("stale", show);
addEventListener("resize", drawCharts);
arrive();
if (data.watched) follow();
