// Shows the view that the address names, again whenever the address or the data changes.

import { address, link } from "address.js";
import { drawCharts } from "charts.js";
import { comparePage } from "compare.js";
import { data, load } from "data.js";
import { el, morph } from "dom.js";
import { follow, hasEnded, watching } from "live.js";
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
  const main = el("main", { key: path }, alerts([hasEnded && watching], "warning"), content);
  morph(root, el("div", { id: "page" }, sidebar([kind, ...parts], !hasEnded && watching), main));
  const title = document.querySelector("h1");
  document.title = `${title.textContent} · srnc-exp`;
  if (path !== shownPath) {
    if (shownPath !== null) title.focus({ preventScroll: true });
    scrollTo(0, history.state?.scrolled ?? 0);
    shownPath = path;
  }
  drawCharts();
}

// A browser scrolls only to what is wholly out of sight, and overlooks a column that stays put.
function bringIntoView(control) {
  const box = control.parentElement?.closest(".scroll");
  if (!box || !control.matches(":focus-visible")) return;
  const [own, frame] = [control, box].map((element) => element.getBoundingClientRect());
  const first = control.closest("tr")?.firstElementChild;
  const isFixed = first && !first.contains(control) &&
    globalThis.getComputedStyle(first).position === "sticky";
  const left = frame.left + (isFixed ? first.offsetWidth : 0) + 4;
  box.scrollLeft += Math.min(own.left - left, Math.max(own.right + 4 - frame.right, 0));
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
addEventListener("focusin", ({ target }) => bringIntoView(target));
addEventListener("resize", drawCharts);
arrive();
if (data.watched) follow();
