// Any number of runs side by side, each by itself or averaged over the seeds of its setting.

import { key } from "charts.js";
import { curveCharts } from "curves.js";
import { data, differing, isInCell, keysOf, settingsOf, splitName, summary, unique } from "data.js";
import { detectionCharts } from "detection.js";
import { el } from "dom.js";
import { linesOf } from "lines.js";
import {
  alerts,
  card,
  controls,
  counted,
  grid,
  heading,
  legend,
  menu,
  missing,
  score,
} from "parts.js";

const MODES = [["", "Each run by itself"], ["1", "Mean over seeds"]];

// A name is a run's id, a cell, or a setting, which stands for all its runs.
export async function comparePage(names, state) {
  const found = names.map((name) =>
    data.runs.filter((run) => run.id === name || run.setting === name || isInCell(run, name))
  );
  const gone = names.filter((_, i) => !found[i].length);
  if (gone.length === names.length) return missing("run", gone.join(", "));
  const everything = unique(found.flat());
  // As in a table, a mean is of finished runs.
  const runs = everything.filter((run) => !state.mean || run.status === "finished");
  const lines = await linesOf(runs, state.mean, names);
  const curves = curveCharts(lines);
  const colours = () => key(lines.map(({ name, stroke }) => [name, stroke]));
  const detection = lines.flatMap(({ name, stroke, runs, pages }) =>
    pages.flatMap((page, i) =>
      page.detection.filter((own) => own.new).map((own) => ({
        ...own,
        legend: name,
        line: runs.length > 1 ? { ...stroke, width: 1 } : stroke,
        label: [name, runs.length > 1 && `seed ${runs[i].seed}`, splitName(own.split)].filter(
          Boolean,
        ).join(", "),
      }))
    )
  );
  return [
    heading(`${counted(runs.length, "run")} compared`),
    controls(menu("Averaging", "mean", MODES)),
    alerts([
      ...gone.map((name) => `No such run: ${name}`),
      runs.length < everything.length &&
      `Left out, as not finished: ${counted(everything.length - runs.length, "run")}.`,
      ...doubts(lines, state.mean),
    ], "warning"),
    curves && card(
      "Curves",
      colours(),
      curves,
      state.mean &&
        legend(
          "A band is one standard deviation. A line is faint where some of its runs have stopped.",
        ),
    ),
    detection.length > 0 && card(
      "Detection",
      colours(),
      el("div", { class: "tiles" }, detectionCharts(detection)),
      state.mean && legend("Each run has a line of its own."),
    ),
    lines.length > 0 && card("Scores", scoreGrid(lines, state)),
    lines.length > 0 && card("Settings that differ", settingGrid(lines)),
  ];
}

function doubts(lines, averaged) {
  const varies = (of) => unique(lines.map(of).filter(Boolean)).length > 1;
  const hidden = ({ pages }) =>
    pages.flatMap((page) => JSON.stringify(page.hidden) ?? []).sort().join();
  const warned = lines.filter(({ runs }) => runs.some((run) => run.warnings)).map(({ name }) =>
    name
  );
  return [
    varies(({ runs }) => runs[0].data)
      ? "These runs were scored on different data."
      : varies(hidden) &&
        `These ${
          averaged ? "cells" : "runs"
        } hide different classes, so they answer different questions.`,
    warned.length > 0 && `With warnings on their own pages: ${warned.join("; ")}.`,
  ];
}

const header = (corner, lines) => [
  corner,
  ...lines.map(({ name, href, runs }) => [
    el("a", { href }, name),
    el("small", {}, runs.length > 1 ? counted(runs.length, "run") : runs[0].status),
  ]),
];

function scoreGrid(lines, state) {
  const scores = lines.flatMap(({ runs }) => runs.map((run) => run.scores));
  const splits = keysOf(scores).sort();
  const split = splits.includes(state.split) ? state.split : splits[0];
  const measured = (title, of, metric) => [
    title,
    ...lines.map(({ runs }) => {
      const { mean, std } = summary(runs.map(of));
      return std === null ? score(mean, metric) : `${score(mean, metric)} ± ${score(std, metric)}`;
    }),
  ];
  const rows = keysOf(scores.map((own) => own[split] ?? {})).map((metric) =>
    measured(data.metrics[metric], (run) => run.scores[split]?.[metric], metric)
  );
  rows.push(measured("Seconds", (run) => run.seconds));
  return [
    split && controls(menu("Split", "split", splits.map((own) => [own, `On ${splitName(own)}`]))),
    grid(header("Score", lines), rows, "numeric side"),
  ];
}

function settingGrid(lines) {
  const settings = lines.map(({ runs, pages }) => {
    const own = runs.map((run, i) => ({
      ...settingsOf(run),
      "hidden classes": pages[i].hidden?.join(", "),
    }));
    const values = (key) => unique(own.map((one) => one[key])).join("; ") || undefined;
    return Object.fromEntries(keysOf(own).map((key) => [key, values(key)]));
  });
  const keys = differing(settings);
  const rows = keys.map((
    key,
  ) => [el("code", {}, key), ...settings.map((own) => own[key] ?? "(not set)")]);
  return [grid(header("Setting", lines), rows, "side"), legend("All other settings are equal.")];
}
