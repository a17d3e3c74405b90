// How far a run's accuracy holds away from its labels.

import { chart, colour, GREY } from "charts.js";
import { splitName } from "data.js";
import { el } from "dom.js";
import { card, counted, fixed } from "parts.js";

const ACCURACY = { label: "Accuracy (%)", range: [0, 108] };

export function reliabilityCard(run, { expected, interval, byDistance }) {
  const splits = Object.keys(run.scores);
  const hops = ({ hops, nodes }) =>
    `${hops}${hops === 4 ? " or more" : ""}<br>${counted(nodes, "node")}`;
  const charts = [
    splits.filter((split) => split !== "val").length > 1 && bars(
      "Accuracy by period",
      "Period",
      splits.map((split) => splitName(split).replace("test ", "")),
      splits.map((split) => run.scores[split].micro_f1),
    ),
    byDistance.length > 0 && bars(
      "Accuracy by distance from the labels",
      "Edges from a test node to the nearest training node",
      byDistance.map(hops),
      byDistance.map(({ accuracy }) => 100 * accuracy),
    ),
  ].filter(Boolean);
  return (expected || charts.length > 0) && card(
    "Expected accuracy",
    expected && [el("p", {}, expected), range(interval)],
    charts.length > 0 && el("div", { class: "tiles" }, charts),
  );
}

function range({ low, mean, high }) {
  const at = (from, to) => `left: ${100 * from}%; width: ${100 * (to - from)}%`;
  return el(
    "div",
    { class: "interval", "aria-hidden": "true" },
    el("i", { style: at(low, high) }),
    el("b", { style: at(mean, mean) }),
  );
}

function bars(title, label, x, y) {
  const marker = { color: x.map((name) => name === "validation" ? GREY : colour(0)) };
  const trace = { type: "bar", label: "accuracy", x, y, marker, hoverinfo: "none" };
  const text = { text: y.map(fixed), textposition: "outside", cliponaxis: false };
  return chart(title, [{ ...trace, ...text }], { x: { label, type: "category" }, y: ACCURACY });
}
