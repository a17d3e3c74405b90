// A tuning study: its score by trial, and by each setting.

import { chart, colour, plain, stroke } from "charts.js";
import { data, keysOf, unpack } from "data.js";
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

const SCORE = { label: "Validation micro-F1 (%)" };

export async function studyPage([name]) {
  const entry = data.studies.find((study) => study.name === name);
  if (!entry) return missing("study", name);
  const { trials, logarithmic } = await unpack(entry.page);
  const scored = trials.filter((trial) => trial.score !== null);
  const ranked = trials.toSorted((a, b) => (b.score ?? -1) - (a.score ?? -1));
  const keys = keysOf(trials.map((trial) => trial.values));
  const [shown, pager] = paged(ranked);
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
      ["trial", "val_micro_f1", ...keys, "error"],
      ...trials.map((trial) => line(trial, (x) => x, (x) => x)),
    ]);
  const best = scored.length > 0 &&
    ` The best is trial ${ranked[0].number}, at ${fixed(ranked[0].score)}.`;
  const bySetting = keys.map((key) =>
    settingChart(key, scored, ranked[0], logarithmic.includes(key))
  );
  return [
    heading(`Tuning ${entry.title}`),
    lead(
      `${counted(trials.length, "trial")}, of which ${trials.length - scored.length} failed.`,
      best,
    ),
    best && card(
      "Score by trial",
      trialChart(scored, ranked[0]),
      legend(
        "The line is the best score so far. It was picked on validation, so expect less on test.",
      ),
    ),
    best && card("Score by setting", el("div", { class: "tiles" }, bySetting)),
    card(
      "Trials, best first",
      controls(pager, download("Export CSV", `${name}.csv`, file)),
      grid(
        ["Trial", "Score", ...keys, scored.length < trials.length ? "Error" : ""],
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

function trialChart(trials, best) {
  const x = trials.map((trial) => trial.number);
  let top = -Infinity;
  const y = trials.map((trial) => top = Math.max(top, trial.score));
  const record = {
    label: "best so far",
    x,
    y,
    mode: "lines",
    line: { ...stroke(1), shape: "hv" },
    hoverinfo: "skip",
  };
  const axis = { label: "Trial", dtick: x.at(-1) < 8 ? 1 : undefined };
  return chart("Trials", [record, dots(trials, x, best)], { x: axis, y: SCORE });
}

function settingChart(key, trials, best, logarithmic) {
  const values = trials.map((trial) => trial.values[key]);
  const numeric = values.every((value) => typeof value === "number");
  // The first trial has the starting values, of which one may be 0.
  const type = !numeric ? "category" : logarithmic && values.every((x) => x > 0) ? "log" : "linear";
  const x = numeric ? values : values.map(plain);
  return chart(key, [dots(trials, x, best)], {
    x: { label: key, type, minorloglabels: "complete" },
    y: SCORE,
    height: 230,
  });
}
