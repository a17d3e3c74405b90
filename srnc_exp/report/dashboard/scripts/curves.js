// Training curves. A line is {name, stroke, runs, pages}: one run, or the mean of several.

import { address, choose } from "address.js";
import { chart } from "charts.js";
import { unique } from "data.js";
import { el } from "dom.js";
import { button } from "parts.js";
import { tracesOf } from "spread.js";
import { parted, wholeRunCharts } from "whole_run.js";

const FIRST_CHARTS = 6;

export function curveCharts(lines) {
  const charts = new Map();
  lines.forEach(({ pages }, index) => {
    for (const page of pages) {
      for (const [title, { points, ...about }] of seriesOf(page)) {
        if (!charts.has(title)) charts.set(title, { ...about, logged: lines.map(() => []) });
        charts.get(title).logged[index].push(points);
      }
    }
  });
  const shared = ([, { logged }]) => logged.filter((runs) => runs.length).length;
  const sorted = [...charts].sort((a, b) => shared(b) - shared(a));
  const whole = wholeRunCharts(lines);
  // Beside a whole run's score, one stage's would mislead, so those charts wait to be asked for.
  const count = whole && lines.length > 1 && sorted.some(([, own]) => own.isStaged)
    ? 0
    : FIRST_CHARTS;
  const all = address().state.charts === "all";
  const shown = all ? sorted : sorted.slice(0, count);
  const toggle = () => choose({ charts: all ? "" : "all" });
  return charts.size > 0 && [
    el(
      "div",
      { class: "tiles" },
      whole,
      shown.map(([title, own]) => curveChart(title, own, lines)),
    ),
    charts.size > count &&
    el(
      "p",
      {},
      button(all ? "Show fewer charts" : `Show all ${charts.size} charts of stages`, toggle),
    ),
  ];
}

// By title. A stage's rounds, such as "episode 2 clusters", lie end to end on one chart.
function seriesOf({ curves }) {
  const found = new Map();
  const names = curves.map(({ stage }) => parted(stage)[1]);
  const isStaged = names.includes("episodes");
  for (const { stage, axis, x, series } of curves) {
    const [period, name] = parted(stage);
    const [, round, part] = /^episode (\d+) (.+)/.exec(name) ?? [];
    // What is done once for all periods lies beside the same stage of methods that have none.
    const isOnce = !round && names.filter((own) => own === name).length === 1 &&
      unique(curves.map((own) => parted(own.stage)[0])).length > 1;
    const prefix = `${period && !isOnce ? `${period}/` : ""}${round ? `episodes, ${part}` : name}`;
    const steps = round ? x.map((step) => round - 1 + step / x.at(-1)) : x;
    for (const [value, y] of Object.entries(series)) {
      const title = `${prefix}: ${value}`;
      const own = found.get(title) ??
        { axis: round ? "episodes done" : axis, name: value, isStaged, points: [] };
      own.points.push(...steps.map((step, i) => [step, y[i]]).filter(([, at]) => at !== null));
      found.set(title, own);
    }
  }
  return found;
}

function curveChart(title, { axis, name, logged }, lines) {
  const traces = logged.flatMap((runs, i) => runs.length ? tracesOf(runs, lines[i]) : []);
  const short = traces.every((trace) => trace.x.at(-1) < 8);
  return chart(title, traces, {
    x: { label: axis, dtick: short ? 1 : undefined },
    y: { label: name },
    hovermode: lines.length > 8 ? "closest" : "x",
    note: logged.flat().length === 1 && extremes(logged.flat()[0]),
  });
}

function extremes(points) {
  const said = (better) => {
    const [step, value] = points.reduce((best, point) => better(point[1], best[1]) ? point : best);
    return `${value} at step ${Number(step.toFixed(2))}`;
  };
  return `Highest ${said((a, b) => a > b)}; lowest ${said((a, b) => a < b)}.`;
}
