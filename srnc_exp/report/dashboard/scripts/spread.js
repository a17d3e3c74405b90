// The mean of some runs' curves, with a band for their spread.

import { plain } from "charts.js";
import { summary, unique } from "data.js";
import { brief } from "parts.js";

// Each of `runs` is a list of [step, value].
export function tracesOf(runs, { name: label, stroke: line }) {
  const x = unique(runs.flat().map(([step]) => step)).sort((a, b) => a - b);
  const values = runs.map((points) => interpolated(points, x));
  const steps = x.map((_, i) => summary(values.map((own) => own[i])));
  const mean = {
    label,
    x,
    y: steps.map(({ mean }) => mean),
    spread: steps.map(({ std }) => std),
    runs: steps.map(({ count }) => count),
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
  return [...band, { ...mean, legend: false, opacity: 0.4 }, {
    legend: label,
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
