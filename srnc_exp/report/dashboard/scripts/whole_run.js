// A run's validation score through all its stages, on one axis on which each stage has a slot.

import { chart, GREY, plain } from "charts.js";
import { splitName, summary, unique } from "data.js";
import { tracesOf } from "spread.js";

const SCORE = "val_micro_f1 (%)";
const MAIN = "classifier"; // the stage that most methods have
const NOTE =
  "Each stage has a slot of the same width. A dotted line is the validation score that " +
  "the method ends with, over all periods, and a diamond marks the episode that a run kept.";

// A stage of a test period is called PERIOD/STAGE.
export const parted = (
  stage,
) => [/^test[^/]*(?=\/)/.exec(stage)?.[0] ?? "", stage.replace(/^test[^/]*\//, "")];

// Lines are as in `curveCharts`. A method that is fitted anew for each period has a chart for each.
export function wholeRunCharts(lines) {
  const curves = lines.flatMap(({ pages }) => pages.flatMap((page) => page.curves));
  const periods = unique(curves.map(({ stage }) => parted(stage)[0])).filter(Boolean);
  const charts = (periods.length ? periods : [""]).map((period) => wholeRun(lines, period));
  return curves.some(({ series }) => series[SCORE]) && charts;
}

// By name, the points of each stage. One that is done once, such as pre-training, serves every period.
function stagesOf(page, period) {
  const stages = new Map();
  const isOwn = (name) => page.curves.some(({ stage }) => stage === `${period}/${name}`);
  for (const { stage, x, series } of page.curves.filter((own) => own.series[SCORE])) {
    const [scope, name] = parted(stage);
    const points = x.map((step, i) => [step, series[SCORE][i]]).filter(([, y]) => y !== null);
    if (scope === period || !(isOwn(name) || stages.has(name))) stages.set(name, points);
  }
  return stages;
}

function wholeRun(lines, period) {
  const staged = lines.map(({ pages }) => pages.map((page) => stagesOf(page, period)));
  const longest = (name) =>
    Math.max(0, ...staged.flat().map((own) => own.get(name)?.at(-1)[0] ?? 0));
  const names = unique(
    staged.flat().sort((a, b) => b.size - a.size).flatMap((own) => [...own.keys()]),
  );
  const slots = names.filter((name) => name !== "episodes");
  const [episodes, lengths] = [longest("episodes"), slots.map(longest)];
  const end = slots.length + episodes;
  const placed = (stages) => [
    ...slots.flatMap((name, slot) =>
      // Short of the slot's end, where the score before the first episode stands.
      (stages.get(name) ?? []).map(([step, y]) => [slot + 0.98 * step / lengths[slot], y])
    ),
    ...(stages.get("episodes") ?? []).map(([number, y]) => [slots.length + number, y]),
  ];
  const traces = lines.flatMap((line, i) => {
    const logged = staged[i].map(placed).filter((points) => points.length);
    const kept = line.pages.map((page, j) =>
      staged[i][j].get("episodes")?.find(([number]) => number === page.kept[period])
    ).filter(Boolean);
    const last = summary(line.runs.map((run) => run.scores.val?.micro_f1));
    return [
      ...logged.length
        ? tracesOf(logged, line).map((own) => ({ ...own, hoverinfo: own.label ? "text" : "skip" }))
        : [],
      ...last.mean === null ? [] : [level(line, last, end, !logged.length)],
      ...kept.length ? [diamonds(line, kept.map(([number, y]) => [slots.length + number, y]))] : [],
    ];
  });
  const grey = { x: [null], y: [null], marker: { symbol: "diamond", color: GREY } };
  traces.push({
    ...grey,
    legend: "score in the end",
    mode: "lines",
    line: { dash: "dot", color: GREY },
  });
  if (episodes) traces.push({ ...grey, legend: "kept episode", mode: "markers" });
  const labels = [
    ...slots.map((name) => name === MAIN ? episodes ? "(pre-)training" : "training" : plain(name)),
    ...Array.from({ length: episodes }, (_, number) => `episode ${number + 1}`),
  ];
  const shapes = labels.map((_, slot) => ({
    ...{ type: "rect", x0: slot, x1: slot + 1, yref: "paper", y0: 0, y1: 1, layer: "below" },
    ...{ fillcolor: `${GREY}${slot % 2 ? "00" : "1c"}`, line: { width: 0 } },
  }));
  const ticks = {
    tickvals: labels.map((_, slot) => slot + 0.5),
    ticktext: labels,
    showgrid: false,
  };
  return chart(`The whole run${period && `, ${splitName(period)}`}`, traces, {
    x: { label: "Stage", range: [0, end * 1.01], ...ticks },
    y: { label: "Validation micro-F1 (%)" },
    ...{ shapes, height: 340, hovermode: "closest", note: NOTE, wide: true },
  });
}

const level = ({ name, stroke }, { mean, std, count }, end, isAlone) => ({
  label: `${name}, in the end`,
  legend: isAlone && name,
  ...{ x: [0, end], y: [mean, mean], spread: [std, std], runs: [count, count] },
  text: plain(`${mean.toFixed(1)} in the end · ${name}`),
  hoverinfo: "text",
  mode: "lines",
  line: { color: stroke.color, dash: "dot", width: 1.2 },
});

const diamonds = ({ name, stroke }, points) => ({
  label: `${name}, kept episode`,
  legend: false,
  x: points.map(([x]) => x),
  y: points.map(([, y]) => y),
  text: points.map(([, y]) => plain(`${y} · kept · ${name}`)),
  hoverinfo: "text",
  mode: "markers",
  cliponaxis: false,
  marker: { symbol: "diamond", size: points.length > 5 ? 6 : 11, color: stroke.color },
});
