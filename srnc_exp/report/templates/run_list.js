// The list of runs. Only one page of it is ever in the document.

const PAGE_SIZE = 100;
const LIST_COLUMNS = [
  ["method", "Method", (run) => el("a", { href: link("run", run.id), title: run.id }, run.method || run.id)],
  ["dataset", "Dataset", (run) => run.dataset],
  ["variant", "Variant", (run) => run.variant],
  ["seed", "Seed", (run) => run.seed],
  ["status", "Status", (run) => badge(run.status)],
  ["val", "Validation", (run) => fixed(run.val)],
  ["test", "Test", (run) => fixed(run.test)],
  ["seconds", "Seconds", (run) => fixed(run.seconds)],
  ["ended", "Ended", (run) => run.ended],
];
const list = { query: "", table: "", status: "", sort: "ended", descending: true, page: 0, picked: [] };
const collator = new Intl.Collator("en", { numeric: true });

function matchingRuns() {
  const words = list.query.toLowerCase().split(/\s+/);
  const matches = (run) => {
    const text = [run.id, run.method, run.dataset, run.variant, run.setting, run.status].join(" ").toLowerCase();
    return words.every((word) => word === `seed=${run.seed}` || text.includes(word));
  };
  const order = (first, second) => {
    const [a, b] = [first[list.sort], second[list.sort]];
    if (a === null || b === null) return (a === null) - (b === null); // last, in either direction
    return (list.descending ? -1 : 1) * (typeof a === "number" ? a - b : collator.compare(a, b));
  };
  return DATA.runs
    .filter((run) => !list.status || run.status === list.status)
    .filter((run) => !list.table || run.tables.includes(DATA.tables.indexOf(list.table)))
    .filter(matches)
    .sort(order);
}

function runList(query) {
  if (query !== undefined) Object.assign(list, { query, table: "", status: "", page: 0 });
  const results = el("div", { class: "card" });
  const change = (changes) => {
    Object.assign(list, { page: 0 }, changes);
    results.replaceChildren(...listPage(change));
  };
  const menu = (key, all, options) =>
    el(
      "select",
      { "aria-label": key, change: (event) => change({ [key]: event.target.value }) },
      ["", ...options].map((value) => el("option", { value, selected: value === list[key] }, value || all)),
    );
  const search = el("input", {
    type: "search",
    value: list.query,
    placeholder: "Filter, such as: srnc cora seed=3",
    "aria-label": "Filter",
    input: (event) => {
      history.replaceState(null, "", "#runs"); // or going back would restore a link's filter
      change({ query: event.target.value });
    },
  });
  change({ page: list.page });
  const menus = [menu("table", "Any table", DATA.tables), menu("status", "Any status", ["finished", "failed", "OOM"])];
  return [el("h1", {}, "Runs"), el("div", { class: "controls" }, search, menus), results];
}

function listPage(change) {
  const runs = matchingRuns();
  const start = list.page * PAGE_SIZE;
  const shown = runs.slice(start, start + PAGE_SIZE);
  const button = (text, enabled, click) => el("button", { disabled: !enabled, click }, text);
  const sorter = ([key, title]) => {
    const arrow = list.sort !== key ? "" : list.descending ? " ↓" : " ↑";
    const click = () => change({ sort: key, descending: list.sort !== key || !list.descending });
    return el("button", { class: "sorter", click }, title + arrow);
  };
  const picker = (run) => {
    const others = list.picked.filter((id) => id !== run.id);
    const checked = others.length < list.picked.length;
    const click = () => change({ picked: checked ? others : [...others, run.id].slice(-2), page: list.page });
    return el("input", { type: "checkbox", checked, click, "aria-label": `Compare ${run.id}` });
  };
  const bar = el(
    "div",
    { class: "controls" },
    el("span", { class: "range" }, runs.length ? `${start + 1}–${start + shown.length} of ${runs.length}` : "No run matches"),
    button(`Compare (${list.picked.length} of 2 ticked)`, list.picked.length === 2, () => {
      location.hash = link("compare", ...list.picked);
    }),
    button("Previous", start > 0, () => change({ page: list.page - 1 })),
    button("Next", start + PAGE_SIZE < runs.length, () => change({ page: list.page + 1 })),
  );
  const rows = shown.map((run) => [picker(run), ...LIST_COLUMNS.map(([, , show]) => show(run))]);
  const legend = "Validation and Test are micro-F1 in percent; Test is the mean over a run's test sets.";
  return [bar, grid(["", ...LIST_COLUMNS.map(sorter)], rows, "runs"), el("p", { class: "legend" }, legend)];
}
