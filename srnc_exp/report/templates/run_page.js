// One run, and the difference between two.

const runName = (run) => [run.method, run.dataset, run.variant, `seed ${run.seed}`].filter(Boolean).join(" · ");

async function configOf(run) {
  return { seed: String(run.seed), ...(await unpack(DATA.configs[run.setting])) };
}

function pairs(entries) {
  return el("dl", {}, entries.map(([name, text]) => [el("dt", {}, name), el("dd", {}, text)]));
}

function groupCard(group) {
  return el(
    "div",
    { class: "group-card" },
    el("h3", {}, `Cluster ${group.cluster} `, el("span", { class: "count" }, `${group.size} rows`)),
    el("p", {}, group.keywords.map((word) => el("span", { class: "chip" }, word))),
    el("ul", {}, group.typical.map(([id, text]) => el("li", {}, el("code", {}, id), " ", text))),
  );
}

async function runPage(id) {
  const run = RUNS.get(id);
  const [page, config] = await Promise.all([unpack(run.page), configOf(run)]);
  const charts = (page.curves ?? []).flatMap((curve) => Object.keys(curve.series).map((name) => curveChart(curve, name)));
  const scores = (page.scores ?? []).map(([split, ...values]) => [split, ...values.map(fixed)]);
  const section = (title, items, ...content) => (items?.length ? card(title, content) : null);
  const alert = (text) => text && el("pre", { class: "alert" }, text);
  return [
    el("h1", {}, runName(run), " ", badge(run.status)),
    el("p", { class: "lead" }, el("code", {}, run.id), " · ", el("a", { href: link("runs", run.setting) }, "all seeds of this setting")),
    [page.problem, page.error, page.caveat].map(alert),
    section("Command that repeats it", page.command, el("pre", { class: "command" }, page.command)),
    section("Traceback", page.traceback, el("pre", {}, page.traceback)),
    section("Scores, in percent", scores, grid(["Split", ...(page.metrics ?? [])], scores, "numeric")),
    section("Candidate new classes", page.groups, el("div", { class: "tiles" }, page.groups?.map(groupCard))),
    section(
      "Confusion",
      page.confusion,
      el("div", { class: "matrices" }, page.confusion?.map(confusionMatrix)),
      el("p", { class: "legend" }, "Rows are true classes, columns are predictions. Shading is the share of the row."),
    ),
    section("Curves", charts, el("div", { class: "tiles" }, charts)),
    card("Config", pairs(Object.entries(config))),
    section("Details", page.about, pairs(page.about ?? [])),
  ];
}

async function comparePage(...ids) {
  const runs = ids.map((id) => RUNS.get(id));
  const [first, second] = await Promise.all(runs.map(configOf));
  const keys = [...new Set([...Object.keys(first), ...Object.keys(second)])];
  const differing = keys.filter((key) => first[key] !== second[key]);
  const header = ["", ...runs.map((run) => el("a", { href: link("run", run.id) }, runName(run)))];
  const settings = differing.map((key) => [el("code", {}, key), first[key] ?? "(not set)", second[key] ?? "(not set)"]);
  const outcomes = LIST_COLUMNS.slice(4).map(([, title, show]) => [title, ...runs.map(show)]);
  const otherData = runs[0].setting !== runs[1].setting && differing.every((key) => key === "seed");
  const same = `${keys.length - differing.length} other settings are equal.${otherData ? " The data differs." : ""}`;
  return [
    el("h1", {}, "Two runs compared"),
    card("Settings that differ", grid(header, settings), el("p", { class: "legend" }, same)),
    card("Outcome", grid(["", ...runs.map(runName)], outcomes)),
  ];
}
