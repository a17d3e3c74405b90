// A run beside the one that it continues.

import { changed, link } from "address.js";
import { data, splitName } from "data.js";
import { el } from "dom.js";
import { card, counted, fixed, grid, legend } from "parts.js";

const SCORES = ["micro_f1", "macro_f1", "false_alarm_rate"];

export function relatives(run) {
  const named = (id) =>
    data.byId.has(id) ? el("a", { href: link(["run", id]) }, id) : el("code", {}, id);
  const children = data.runs.filter((other) => other.parent === run.id);
  return [
    run.parent && el("p", { class: "relative" }, "It continues ", named(run.parent), "."),
    children.map(({ id }) => el("p", { class: "relative" }, named(id), " continues it.")),
  ];
}

export function changesTab(run, { changes, accepted }) {
  const scores = Object.entries(run.scores).flatMap(([split, own]) =>
    SCORES.filter((name) => name in own).map((name) => [
      `${data.metrics[name]}, ${splitName(split)}`,
      fixed(100 * changes.scores_before[split]?.[name]),
      fixed(own[name]),
    ])
  );
  const fate = (number, before, now) =>
    Object.hasOwn(accepted, number)
      ? `named ${accepted[number]}`
      : !now
      ? "gone"
      : !before
      ? "new"
      : "";
  const groups = changes.groups.map((own) => [...own, fate(...own)]);
  const moved = changed({ tab: "rows", show: "moved", q: "", page: "" });
  return [
    card(
      "Rows that moved",
      el(
        "p",
        {},
        `The class changed for ${changes.moved_rows.toLocaleString("en")} of the `,
        `${counted(changes.shared_rows, "row")} that both runs have. `,
        data.rows[run.id] && changes.moved_rows > 0 && el("a", { href: moved }, "List them"),
      ),
      changes.moves.length > 0 && grid(["Before", "Now", "Rows"], changes.moves, "decided"),
    ),
    groups.length > 0 &&
    card("Groups", grid(["Group", "Rows before", "Rows now", ""], groups, "decided")),
    scores.length > 0 && card(
      "Scores",
      grid(["Score", "Before", "Now"], scores, "decided"),
      legend(
        "Only rows that your table labels are scored, so a class that you have just named is not. ",
        "A corrected label counts as corrected.",
      ),
    ),
  ];
}
