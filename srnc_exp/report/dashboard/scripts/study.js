// A tuning study: its score by trial, and by each setting.

import { chart, colour, plain, stroke } from "charts.js";
import { data, keysOf, unique, unpack } from "data.js";
import { el } from "dom.js";
import {
  brief,
  card,
  controls,
  counted,
  fixed,
  grid,
  heading,
  lead,
  legend,
  missing,
  paged,
} from "parts.js";
import { csv, download } from "taking.js";

export async function studyPage([name]) {
  const entry = data.studies.find((study) => study.name === name);
  if (!entry) return missing("study", name);
  const study = await unpack(entry.page);
  const { trials, sign, metric } = study;
  const scored = trials.filter((trial) => trial.score !== null);
  const ranked = scored.toSorted((a, b) => sign * (b.score - a.score));
  const failed = trials.filter((trial) => trial.score === null);
  const keys = keysOf(trials.map((trial) => trial.values));
  const [shown, pager] = paged([...ranked, ...failed]);
  const line = (
    trial,
    score,
    value,
  ) => [
    trial.number,
    score(trial.score),
    ...keys.map((key) => value(trial.values[key])),
    trial.error,
  ];
  const file = () =>
    csv([
      ["trial", `val_${metric}`, ...keys, "error"],
      ...trials.map((trial) => line(trial, (x) => x, (x) => x)),
    ]);
  const best = scored.length > 0 &&
    ` The best is trial ${ranked[0].number}, at ${fixed(ranked[0].score)}.`;
  const bySetting = keys.map((key) => settingChart(key, scored, ranked[0], study));
  return [
    heading(`Tuning ${entry.title}`),
    lead(
      `${counted(trials.length, "trial")}, of which ${failed.length} failed.`,
      best,
    ),
    best && card(
      "Score by trial",
      trialChart(scored, ranked[0], study),
      legend(
        "The line is the best score so far. It was picked on validation, which flatters it.",
      ),
    ),
    best && card("Score by setting", el("div", { class: "tiles" }, bySetting)),
    card(
      "Trials, best first",
      controls(pager, download("Export CSV", `${name}.csv`, file)),
      grid(
        ["Trial", "Score", ...keys, failed.length ? "Error" : ""],
        shown.map((trial) => line(trial, fixed, brief)),
      ),
    ),
  ];
}

const dots = (trials, x, best) => ({
  label: "trial",
  x,
  y: trials.map((trial) => trial.score),
  text: trials.map((trial) => `Trial ${trial.number}: ${fixed(trial.score)}`),
  hoverinfo: "text+x",
  mode: "markers",
  marker: {
    color: trials.map((trial) => colour(trial === best ? 1 : 0)),
    size: trials.map((trial) => trial === best ? 11 : 7),
    line: { width: 0 },
  },
});

function trialChart(trials, best, { sign, label }) {
  const x = trials.map((trial) => trial.number);
  let top = -Infinity;
  const y = trials.map((trial) => sign * (top = Math.max(top, sign * trial.score)));
  const record = {
    label: "best so far",
    x,
    y,
    mode: "lines",
    line: { ...stroke(1), shape: "hv" },
    hoverinfo: "skip",
  };
  const axis = { label: "Trial", dtick: x.at(-1) < 8 ? 1 : undefined };
  return chart("Trials", [record, dots(trials, x, best)], { x: axis, y: { label } });
}

function settingChart(key, scored, best, { logarithmic, label }) {
  const trials = scored.filter((trial) => key in trial.values);
  const values = trials.map((trial) => trial.values[key]);
  const numeric = values.every((value) => typeof value === "number");
  // The first trial has the starting values, of which one may be 0.
  const log = values.every((x) => x > 0) &&
    (logarithmic.includes(key) || Math.max(...values) >= 30 * Math.min(...values));
  const type = !numeric ? "category" : log ? "log" : "linear";
  const x = numeric ? values : values.map(plain);
  return chart(key, [dots(trials, x, best)], {
    x: { label: key, type, ...log && roundTicks(values) },
    y: { label },
    height: 230,
  });
}

// At most five, as more would print over each other in a narrow chart.
function roundTicks(values) {
  const [low, high] = [Math.min(...values) / 1.15, Math.max(...values) * 1.15];
  const [first, last] = [low, high].map((x) => Math.floor(Math.log10(x)));
  const powers = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const within = (digits) =>
    powers.flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`))).filter((x) =>
      low <= x && x <= high
    );
  const ticks =
    [[1], [1, 3], [1, 2, 5], [1, 1.5, 2, 3, 4, 6, 8]].map(within).find((own) => own.length >= 3) ??
      unique([low * 1.15, high / 1.15]);
  const tickvals = ticks.filter((_, i) => i % Math.ceil(ticks.length / 5) === 0);
  return { tickvals, ticktext: tickvals.map((x) => x < 1e-3 ? x.toExponential(0) : brief(x)) };
}
