// What the report knows about the runs, as dashboard/data.py wrote it.

export const data = {};
const opened = new Map();

export async function load(written) {
  const { runs, configs, metrics } = await unpack(written.index);
  for (const run of runs) {
    run.settings = configs[run.config] ?? {};
    run.badges = run.warnings ? [run.status, "warning"] : [run.status];
  }
  Object.assign(data, written, { runs, metrics, byId: new Map(runs.map((run) => [run.id, run])) });
  opened.clear();
}

// Undoes packing.pack.
export function unpack(text) {
  if (!opened.has(text)) {
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    opened.set(text, new Response(stream).json());
  }
  return opened.get(text);
}

const EMPTY_PAGE = {
  warnings: [],
  about: [],
  curves: [],
  detection: [],
  confusion: [],
  groups: [],
  byDistance: [],
  classes: [],
  kept: {},
};
export const pageOf = async (run) => ({ ...EMPTY_PAGE, ...await unpack(data.pages[run.id]) });

// A cell is named TABLE~SETTING. It stands for the runs that its table averages, and no others.
export const isInCell = (run, cell) =>
  run.tables.some((table) => `${table}~${run.setting}` === cell);

export const cellName = (run) => [run.method, run.dataset, run.variant].filter(Boolean).join(" · ");
export const runName = (run) => `${cellName(run)} · seed ${run.seed}`;
export const splitName = (split) =>
  split === "val" ? "validation" : split.replace("_", " ").replaceAll("_", "–");
export const settingsOf = (run) => ({ seed: String(run.seed), ...run.settings });

export const unique = (items) => [...new Set(items)];
export const keysOf = (objects) => unique(objects.flatMap(Object.keys));
export const differing = (objects) =>
  keysOf(objects).filter((key) => objects.some((own) => own[key] !== objects[0][key]));

// The mean and the sample standard deviation of those values that are numbers.
export function summary(values) {
  const found = values.filter(Number.isFinite);
  const mean = found.length ? found.reduce((sum, x) => sum + x) / found.length : null;
  const squares = found.reduce((sum, x) => sum + (x - mean) ** 2, 0);
  const std = found.length > 1 ? Math.sqrt(squares / (found.length - 1)) : null;
  return { mean, std, count: found.length };
}
