// A run's rows in two dimensions, by group or by class.

import { choose } from "address.js";
import { chart, colour, GREY, key, plain } from "charts.js";
import { el } from "dom.js";
import { controls, legend, menu } from "parts.js";

const COLOURINGS = [["cluster", "Colour by group"], ["prediction", "Colour by predicted class"], [
  "label",
  "Colour by label",
]];
const MOST_NAMED = 30; // colours in the key

export function rowMap(rows, page, state) {
  const placed = rows.filter((row) => row.x);
  if (!placed.length) return null;
  const by = ["prediction", "label"].includes(state.colour) ? state.colour : "cluster";
  const kinds = Map.groupBy(placed, (row) => row[by] ?? "");
  const names = by === "cluster"
    ? page.groups.map((group) => String(group.cluster))
    : [...kinds.keys()].filter(Boolean).sort();
  const colourOf = (name) => name ? colour(names.indexOf(name)) : GREY;
  const traces = ["", ...names].filter((name) => kinds.has(name)).map((name) =>
    points(kinds.get(name), name || "none", colourOf(name), state.group)
  );
  const hidden = { showticklabels: false, showgrid: false };
  const named = by === "cluster" ? [] : names.slice(0, MOST_NAMED);
  const rest = kinds.has("")
    ? [[by === "cluster" ? "in no group" : "no label", { color: GREY }]]
    : [];
  return el(
    "div",
    { class: "map" },
    controls(menu("Colour", "colour", COLOURINGS)),
    chart("Map of the rows", traces, {
      x: hidden,
      y: hidden,
      height: 380,
      hovermode: "closest",
      annotations: numbers(placed),
      onpick: ({ customdata }) => choose({ group: customdata, page: "" }),
    }),
    key([...named.map((name) => [name, { color: colourOf(name) }]), ...rest]),
    legend("Diamonds are the rows of groups; click one to open its group. ", page.map),
  );
}

function points(rows, label, color, open) {
  const about = (row) => [
    `${row.node} · ${row.cluster ? `group ${row.cluster}` : row.prediction}`,
    row.text?.length > 70 ? `${row.text.slice(0, 70)}…` : row.text,
  ];
  return {
    label,
    x: rows.map((row) => Number(row.x)),
    y: rows.map((row) => Number(row.y)),
    text: rows.map((row) => about(row).filter(Boolean).map(plain).join("<br>")),
    customdata: rows.map((row) => row.cluster ?? ""),
    hoverinfo: "text",
    mode: "markers",
    marker: {
      color,
      line: { width: 0 },
      symbol: rows.map((row) => row.cluster ? "diamond" : "circle"),
      size: rows.map((row) => row.cluster ? 7 : 5),
      opacity: rows.map((row) => !open ? 0.7 : row.cluster === open ? 1 : 0.2),
    },
  };
}

// A group may lie in several places, so its number stands at its first, most typical row.
function numbers(rows) {
  const groups = Map.groupBy(rows.filter((row) => row.cluster), (row) => row.cluster);
  return [...groups].map(([cluster, [{ x, y }]]) => ({
    text: plain(cluster),
    x: Number(x),
    y: Number(y),
    showarrow: false,
    bgcolor: "rgba(27,34,48,0.8)",
    font: { color: "#fff" },
    yshift: 18,
  }));
}
