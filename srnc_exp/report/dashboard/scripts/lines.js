// The lines of a comparison, each with a name and a stroke that do not depend on their order.

import { link } from "address.js";
import { colour, DASHES, stroke } from "charts.js";
import { data, differing, isInCell, pageOf, unique } from "data.js";

const COLOURS = 10;
const MOST_KEYS = 3; // of settings in a name
const byText = new Intl.Collator("en", { numeric: true }).compare;

export async function linesOf(runs, averaged, ticked) {
  const groups = [...Map.groupBy(runs, (run) => averaged ? run.setting : run.id).values()];
  const firsts = groups.map(([run]) => run);
  const names = firsts.map((run) => nameOf(run, firsts, averaged));
  const lines = await Promise.all(groups.map(async (own, i) => {
    const [{ id, setting }] = own;
    const alike = names.indexOf(names[i]) !== names.lastIndexOf(names[i]);
    const cell = ticked.find((name) => own.every((run) => isInCell(run, name)));
    return {
      name: alike ? `${names[i]} (${setting.slice(0, 6)})` : names[i],
      href: averaged
        ? link(["runs"], cell ? { cell } : { q: `setting=${setting}` })
        : link(["run", id]),
      runs: own,
      pages: await Promise.all(own.map(pageOf)),
    };
  }));
  return withStrokes(lines);
}

// By what tells it from the others: its labels, and the settings in which its model's lines differ.
function nameOf(run, others, averaged) {
  const varying = ["dataset", "variant"].filter((part) =>
    others.some((own) => own[part] !== run[part])
  );
  const labels = [run.method, ...varying.map((part) => run[part])];
  const kin = others.filter(({ settings }) =>
    ["model", "backbone", "dataset", "shift", "features", "graph"].every((key) =>
      settings[key] === run.settings[key]
    )
  );
  const keys = differing(
    unique(kin.map((own) => own.setting)).map((setting) =>
      kin.find((own) => own.setting === setting).settings
    ),
  ).filter((key) => !/\.backbone\.|seed$/.test(key) && !labels.join().includes(`${key}=`));
  const settings = keys.slice(0, MOST_KEYS).map((key) => `${key}=${run.settings[key]}`);
  return [...labels, ...settings, !averaged && `seed\u00a0${run.seed}`].filter(Boolean).join(" · ");
}

// A method has one colour in the whole report, and its several lines differ in their dashes. Where
// those do not suffice, or the method is the only one, each line has a colour.
export function withStrokes(lines) {
  const methodOf = ({ runs }) => runs[0].method;
  const sorted = lines.toSorted((a, b) =>
    byText(methodOf(a), methodOf(b)) || byText(a.name, b.name)
  );
  const byMethod = Map.groupBy(sorted, methodOf);
  const isCrowded = [...byMethod.values()].some((own) => own.length > DASHES.length);
  const eachOwn = isCrowded || byMethod.size > COLOURS || (byMethod.size === 1 && lines.length > 1);
  const [everyMethod, colours] = [
    unique(data.runs.map((run) => run.method)).sort(byText),
    new Map(),
  ];
  for (const method of eachOwn ? [] : byMethod.keys()) {
    let index = everyMethod.indexOf(method);
    while ([...colours.values()].includes(colour(index))) index++;
    colours.set(method, colour(index));
  }
  return lines.map((line) => ({
    ...line,
    stroke: eachOwn ? stroke(sorted.indexOf(line)) : {
      ...stroke(0),
      color: colours.get(methodOf(line)),
      dash: DASHES[byMethod.get(methodOf(line)).indexOf(line)],
    },
  }));
}
