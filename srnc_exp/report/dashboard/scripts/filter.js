// Which runs the list shows, and in what order.

import { data, summary } from "data.js";

const FIELDS = ["id", "setting", "seed", "status", "method", "dataset", "variant"];
const number = (text) => text === "" ? NaN : Number(text); // so that 1e-3 finds 0.001
const collator = new Intl.Collator("en", { numeric: true });

// A word is looked for in the run's labels. KEY=VALUE must equal a setting, or one of VALUE,VALUE.
function matcher(word) {
  const inLabels = (run) =>
    FIELDS.some((f) => f !== "seed" && run[f].toLowerCase().includes(word.toLowerCase()));
  const [, key, wanted] = word.match(/^([\w.]+)=(.+)$/) ?? [];
  if (!key) return inLabels;
  const options = [wanted, ...wanted.split(",")].map((text) => text.toLowerCase());
  const equal = (own) =>
    options.some((text) => text === String(own).toLowerCase() || number(text) === number(own));
  return (run) =>
    [run.settings[key], FIELDS.includes(key) ? run[key] : undefined].some((own) =>
      own !== undefined && equal(own)
    );
}

// The value that a column shows, and is sorted by.
export function valueOf(run, column, metric) {
  if (column === "val") return run.scores.val?.[metric] ?? null;
  if (column !== "test") return run[column] ?? null;
  const tests = Object.keys(run.scores).filter((split) => split !== "val");
  return summary(tests.map((split) => run.scores[split][metric])).mean;
}

export function matchingRuns({ q = "", table, status, sort, metric }) {
  const matchers = q.split(/\s+/).filter(Boolean).map(matcher);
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
    .filter((run) => matchers.every((matches) => matches(run)))
    .map((run) => [keyOf(run), run])
    .sort(order)
    .map(([, run]) => run);
}
