// Confusion matrices, as tables so that each count can be read and copied.

import { splitName } from "data.js";
import { el } from "dom.js";
import { card, fixed, legend, scrolling } from "parts.js";

export function confusionCard(matrices) {
  return card(
    "Confusion",
    el("div", { class: "matrices" }, matrices.map(matrix)),
    legend(
      "Rows are true classes, columns are predictions. Recall is the share of a row that is right.",
    ),
  );
}

function matrix({ split, classes, counts, totals, omitted }) {
  const square = (count, row, column) => {
    const share = count / (totals[row] || 1);
    const colour = row === column ? "--accent" : "--bad";
    const title = `${classes[row]} → ${classes[column]}: ${count} (${fixed(100 * share)}%)`;
    const style = `background: color-mix(in srgb, var(${colour}) ${55 * share}%, transparent)`;
    return el("td", { style, title }, count || "");
  };
  const header = classes.map((name) => el("th", { title: name }, el("span", {}, name)));
  const rows = classes.map((name, row) => {
    const squares = counts[row].map((count, column) => square(count, row, column));
    const recall = totals[row] ? `${fixed(100 * counts[row][row] / totals[row])}%` : "";
    const label = el("th", { title: name, scope: "row" }, name);
    return el("tr", {}, label, el("th", { class: "recall", scope: "row" }, recall), squares);
  });
  const parts = [
    el("thead", {}, el("tr", {}, el("td"), el("th", { class: "recall" }, "Recall"), header)),
    el("tbody", {}, rows),
  ];
  const left = omitted > 0 && `without its ${omitted} smallest classes`;
  return el(
    "figure",
    {},
    el("figcaption", {}, el("b", {}, splitName(split)), left),
    scrolling(el("table", { class: "confusion" }, parts)),
  );
}
