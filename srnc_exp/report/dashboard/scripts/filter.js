// Which runs the list shows, and in what order.

import { data, isInCell, keysOf, summary, unique } from "data.js";

const FIELDS = ["id", "setting", "seed", "status", "method", "dataset", "variant"];
const PAIR = /^([\w.]+)=(.*)$/;
const number = (text) => text === "" ? NaN : Number(text); // so that 1e-3 finds 0.001
const collator = new Intl.Collator("en", { numeric: true });

// Spaces around = and after commas part no words.
const wordsOf = (text) => text.replace(/\s*([=,])\s*/g, "$1").split(/\s+/).filter(Boolean);
const valuesOf = (run, key) => [run.settings[key], FIELDS.includes(key) ? run[key] : undefined];

// A word is looked for in the run's labels. KEY=VALUE must equal a setting, or one of VALUE,VALUE.
function matcher(word) {
  const inLabels = (run) =>
    FIELDS.some((f) => f !== "seed" && run[f].toLowerCase().includes(word.toLowerCase()));
  const [, key, wanted] = word.match(PAIR) ?? [];
  if (!key) return inLabels;
  if (!wanted) return () => true; // it is still being typed
  const options = [wanted, ...wanted.split(",")].map((text) => text.toLowerCase());
  const equal = (own) =>
    options.some((text) =>
      text === String(own).toLowerCase().replaceAll(", ", ",") || number(text) === number(own)
    );
  return (run) => valuesOf(run, key).some((own) => own !== undefined && equal(own));
}

// A sentence for each word of the filter that no run has, with the nearest that one has.
export function faultsIn(text = "") {
  const keys = unique([...FIELDS, ...keysOf(unique(data.runs.map((run) => run.settings)))]);
  return wordsOf(text).flatMap((word) => {
    const [, key, wanted] = word.match(PAIR) ?? [];
    if (key && !keys.includes(key)) return [`There is no setting “${key}”.${nearest(key, keys)}`];
    const isLacking = (own) => !data.runs.some(matcher(own));
    if (!key) {
      const labels = () =>
        data.runs.flatMap((run) => `${run.method} ${run.dataset} ${run.variant}`.split(" "));
      return isLacking(word)
        ? [`No run has “${word}” in its labels.${nearest(word, labels())}`]
        : [];
    }
    const values = () =>
      data.runs.flatMap((run) => valuesOf(run, key)).filter((own) => own !== undefined);
    const parts = wanted.startsWith("[") ? [wanted] : wanted.split(",");
    return parts.filter((value) => isLacking(`${key}=${value}`))
      .map((value) => `No run has ${key} “${value}”.${nearest(value, values())}`);
  });
}

function nearest(word, options) {
  const gap = (own) =>
    Number.isFinite(number(word) - number(own))
      ? Math.abs(word - own)
      : edits(word.toLowerCase(), own.toLowerCase()) - 3 * own.endsWith(`.${word}`) * own.length;
  const gaps = unique(options.map(String)).filter(Boolean).map((own) => [gap(own), own]);
  const [best] = gaps.sort(([a], [b]) => a - b);
  return best ? ` Did you mean “${best[1]}”?` : "";
}

// Levenshtein's distance, in which two swapped letters are one edit.
function edits(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    rows.push([i]);
    for (let j = 1; j <= b.length; j++) {
      const isSwap = j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replaced = rows[i - 1][j - 1] + (a[i - 1] !== b[j - 1]);
      rows[i][j] = Math.min(
        rows[i - 1][j] + 1,
        rows[i][j - 1] + 1,
        replaced,
        isSwap ? rows[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return rows.at(-1).at(-1);
}

// The value that a column shows, and is sorted by.
export function valueOf(run, column, metric) {
  if (column === "val") return run.scores.val?.[metric] ?? null;
  if (column !== "test") return run[column] ?? null;
  const tests = Object.keys(run.scores).filter((split) => split !== "val");
  return summary(tests.map((split) => run.scores[split][metric])).mean;
}

export function matchingRuns({ q = "", table, cell, status, sort, metric }) {
  const matchers = wordsOf(q).map(matcher);
  const column = sort.replace("-", "");
  const sign = sort.startsWith("-") ? -1 : 1;
  const now = (run) => run.status === "running" ? "9" : null; // sorts after every date
  const keyOf = (run) => valueOf(run, column, metric) ?? (column === "ended" ? now(run) : null);
  const order = ([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null); // last, in either direction
    if (column === "ended") return sign * ((a > b) - (a < b));
    return sign * (typeof a === "number" ? a - b : collator.compare(a, b));
  };
  return data.runs
    .filter((run) => !status || run.badges.includes(status))
    .filter((run) => !table || run.tables.includes(table))
    .filter((run) => !cell || isInCell(run, cell))
    .filter((run) => matchers.every((matches) => matches(run)))
    .map((run) => [keyOf(run), run])
    .sort(order)
    .map(([, run]) => run);
}
