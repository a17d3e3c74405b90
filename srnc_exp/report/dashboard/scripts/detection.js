// How well the unknown score tells new rows from known ones.

import { chart, colour, GREY, key, plain, stroke } from "charts.js";
import { splitName } from "data.js";
import { el } from "dom.js";
import { card, counted, fixed, legend } from "parts.js";

const KINDS = { known: colour(0), new: colour(1), unlabelled: colour(6) };
const percent = (label) => ({ label: `${label} (%)`, range: [-2, 102] });
const shares = (counts) => counts.map((count) => 100 * count / counts.at(-1));
const total = (counts) => counts.reduce((sum, count) => sum + count, 0);
const chance = (y) => ({
  x: [0, 100],
  y,
  mode: "lines",
  line: { color: GREY, dash: "dot", width: 1 },
  hoverinfo: "skip",
});

export function hiddenClasses({ hidden }) {
  const chip = (name) => el("span", { class: "chip" }, name);
  return hidden?.length > 0 && el("p", {}, "Classes hidden from training: ", hidden.map(chip));
}

export function detectionTab(run, page) {
  if (!page.detection.length) {
    const cure = "This run kept no unknown scores. Repeat it with force=true to see its curves.";
    return card("Detection", legend(cure));
  }
  return page.detection.map((found) => {
    const kinds = Object.entries(found.histograms);
    return card(
      `Detection on ${splitName(found.split)}`,
      key(
        kinds.map((
          [kind, counts],
        ) => [counted(total(counts), `${kind} row`), { color: KINDS[kind] }]),
      ),
      el(
        "div",
        { class: "tiles" },
        histogram(found),
        found.new &&
          detectionCharts([{ ...found, label: "run", line: stroke(2) }], run.scores[found.split]),
      ),
      legend(
        found.new
          ? "A curve flags rows in order of their unknown score. The dot is what the run itself flagged, and the dotted line is chance."
          : "ROC and precision-recall curves need test rows of both known and hidden classes. See shift.num_hidden.",
      ),
    );
  });
}

function histogram({ range: [low, high], histograms }) {
  const traces = Object.entries(histograms).map(([kind, counts]) => ({
    type: "bar",
    label: kind,
    name: kind,
    x: counts.map((_, bin) => low + (bin + 0.5) * (high - low) / counts.length),
    y: counts.map((count) => 100 * count / total(counts)),
    customdata: counts,
    hovertemplate: "%{customdata} rows near %{x:.3g}",
    marker: { color: KINDS[kind], opacity: 0.6 },
  }));
  const axes = { x: { label: "Unknown score" }, y: { label: "Share of their kind (%)" } };
  return chart("Scores", traces, { ...axes, barmode: "overlay", bargap: 0, height: 300 });
}

// ROC and precision-recall charts of several curves, or of one with the `scores` of its run.
export function detectionCharts(curves, scores) {
  const trace = ({ label, legend, line }, x, y) => ({
    label,
    legend,
    name: plain(label),
    x,
    y,
    mode: "lines",
    line,
    hovertemplate: "%{x:.1f}, %{y:.1f}",
  });
  const roc = curves.map((own) => trace(own, shares(own.known), shares(own.new)));
  const recalls = curves.map((own) => {
    const precision = own.new.map((found, i) => 100 * found / (found + own.known[i]));
    const first = own.new.findIndex(Boolean);
    const curve = trace(own, shares(own.new).slice(first), precision.slice(first));
    return { ...curve, line: { ...curve.line, shape: "vh" } };
  });
  if (scores) {
    const [known, novel] = [curves[0].known.at(-1), curves[0].new.at(-1)];
    const { unknown_recall: recall, false_alarm_rate: alarms } = scores;
    const dot = (x, y) => ({
      ...trace({ label: "flagged", line: stroke(3) }, [x], [y]),
      mode: "markers",
      marker: { size: 9 },
    });
    roc.push(dot(alarms, recall));
    recalls.push(dot(recall, 100 * recall * novel / (recall * novel + alarms * known)));
    recalls.push(chance(Array(2).fill(100 * novel / (novel + known))));
  }
  const area = (name) =>
    Number.isFinite(scores?.[name]) && `${name.toUpperCase()} ${fixed(scores[name])}`;
  const found = percent("New rows flagged");
  return [
    chart("ROC", [...roc, chance([0, 100])], {
      x: percent("Known rows flagged"),
      y: found,
      note: area("auroc"),
      height: 300,
    }),
    chart("Precision and recall", recalls, {
      x: found,
      y: percent("Flags that are right"),
      note: area("aupr"),
      height: 300,
    }),
  ];
}
