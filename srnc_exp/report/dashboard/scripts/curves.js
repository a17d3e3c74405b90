// Training curves. A line is {name, pages}: one run, or the mean of several with its spread.

import { address, choose } from "address.js";
import { chart, plain, stroke } from "charts.js";
import { summary, unique } from "data.js";
import { el } from "dom.js";
import { brief, button } from "parts.js";

const FIRST_CHARTS = 6;

export function curveCharts(lines) {
  const charts = new Map();
  lines.forEach(({ pages }, index) => {
    for (const { stage, axis, x, series } of pages.flatMap((page) => page.curves)) {
      for (const [name, y] of Object.entries(series)) {
        const title = `${stage}: ${name}`;
        if (!charts.has(title)) charts.set(title, { axis, name, logged: lines.map(() => []) });
        const points = x.map((step, i) => [step, y[i]]).filter(([, value]) => value !== null);
        charts.get(title).logged[index].push(points);
      }
    }
  });
  const shared = ([, { logged }]) => logged.filter((runs) => runs.length).length;
  const sorted = [...charts].sort((a, b) => shared(b) - shared(a));
  const all = address().state.charts === "all";
  const shown = all ? sorted : sorted.slice(0, FIRST_CHARTS);
  const toggle = () => choose({ charts: all ? "" : "all" });
  return charts.size > 0 && [
    el("div", { class: "tiles" }, shown.map(([title, own]) => curveChart(title, own, lines))),
    charts.size > FIRST_CHARTS &&
    el("p", {}, button(all ? "Show fewer charts" : `Show all ${charts.size} charts`, toggle)),
  ];
}

function curveChart(title, { axis, name, logged }, lines) {
  const traces = logged.flatMap((runs, i) => runs.length ? tracesOf(runs, lines[i].name, i) : []);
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
    return `${value} at step ${step}`;
  };
  return `Highest ${said((a, b) => a > b)}; lowest ${said((a, b) => a < b)}.`;
}

function tracesOf(runs, label, index) {
  const x = unique(runs.flat().map(([step]) => step)).sort((a, b) => a - b);
  const values = runs.map((points) => interpolated(points, x));
  const steps = x.map((_, i) => summary(values.map((own) => own[i])));
  const line = stroke(index);
  const mean = {
    label,
    x,
    y: steps.map(({ mean }) => mean),
    text: steps.map(({ mean, std, count }) =>
      plain(
        std === null
          ? `${mean} · ${label}`
          : `${brief(mean)} ± ${brief(std)} · ${label} (${count} runs)`,
      )
    ),
    hoverinfo: "x+text",
    mode: x.length > 12 ? "lines" : "lines+markers",
    line,
  };
  if (runs.length === 1) return [mean];
  const edge = (sign) => ({
    x,
    y: steps.map(({ mean, std }) => mean + sign * std),
    mode: "lines",
    line: { width: 0 },
    hoverinfo: "skip",
  });
  const band = [edge(-1), { ...edge(1), fill: "tonexty", fillcolor: `${line.color}2e` }];
  // The mean jumps where a run stops, which must not look like something that training did.
  const whole = steps.map(({ mean, count }) => count === runs.length ? mean : null);
  if (!whole.includes(null)) return [...band, mean];
  return [...band, { ...mean, opacity: 0.4 }, {
    x,
    y: whole,
    mode: "lines",
    line,
    hoverinfo: "skip",
  }];
}

// A thinned curve's values at rising steps; null before its start and after its end.
function interpolated(points, steps) {
  let next = 0;
  return steps.map((step) => {
    while (next < points.length && points[next][0] < step) next++;
    if (points[next]?.[0] === step) return points[next][1];
    if (next === 0 || next === points.length) return null;
    const [[x0, y0], [x1, y1]] = [points[next - 1], points[next]];
    return y0 + (y1 - y0) * (step - x0) / (x1 - x0);
  });
}
