// What accepting would do, and the file and command that do it.

import { changed } from "address.js";
import { el } from "dom.js";
import { alerts, button, card, controls, counted, grid, legend } from "parts.js";
import { command, csv, download, shellWord } from "taking.js";

export function acceptCard(run, page, rows, decisions) {
  const labelled = rows.filter((row) => decisions.labelOf(row));
  const listed = rows.filter((row) => decisions.labelOf(row) || decisions.isByHand(row));
  const needsFile = listed.some((row) => decisions.isByHand(row));
  // Without the rows, or from a run that did not choose them, names can only go in the command.
  const namesInFile = needsFile && rows.some((row) => row.gets_name);
  const named = page.groups.map(({ cluster }) => [cluster, decisions.nameOf(String(cluster))])
    .filter(([, name]) => name && !namesInFile);
  const file = `labels-${run.id.slice(-6)}.csv`;
  const [folder, where] = folderOf(run, page);
  const words = [...named.map((pair) => pair.join("=")), ...needsFile ? [`labels=${file}`] : []];
  const isReady = named.length > 0 || labelled.length > 0;
  const text = ["srnc-exp accept", ...[folder, ...words].map(shellWord)].join(" ");
  return card(
    "Accept",
    alerts([
      !decisions.isKept &&
      "This browser does not keep your decisions. Download them before you leave.",
      page.isExperiment &&
      "This run tests a method on classes that it hides, so it takes no labels.",
    ], "warning"),
    labelled.length > 0 ? summary(labelled, decisions) : legend(
      named.length > 0
        ? "The page does not hold which of the rows will get these names."
        : "Name a group or label a row, and this says what will be labelled.",
    ),
    controls(
      download(
        "Download the decisions",
        file,
        () => decisionsCsv(listed, decisions),
        listed.length > 0,
      ),
      button("Undo", () => decisions.undo(), decisions.history.length > 0),
      labelled.length > 0 &&
        el(
          "a",
          { href: changed({ tab: "rows", show: "decided", q: "", page: "" }) },
          "List these rows",
        ),
    ),
    command(words.length > 0 ? text : `${text} GROUP=NAME`, isReady),
    legend(
      `Run this${where} to train again.`,
      needsFile && " First put the downloaded file in the folder where you run it.",
      " Your own table is not changed.",
    ),
  );
}

function summary(labelled, decisions) {
  const classes = [...Map.groupBy(labelled, (row) => decisions.labelOf(row))];
  const lines = classes.map(([name, rows]) => {
    const byHand = rows.filter((row) => decisions.isByHand(row)).length;
    return [name, byHand, rows.length - byHand];
  });
  return [
    el("p", { role: "status" }, `${counted(labelled.length, "row")} will be labelled.`),
    grid(["Class", "Chosen by you", "Drawn from a group"], lines, "decided"),
  ];
}

function decisionsCsv(rows, decisions) {
  const origin = (row) => decisions.isByHand(row) ? "" : row.cluster;
  const width = rows.some(origin) ? 3 : 2;
  const lines = rows.map((row) => [row.node, decisions.labelOf(row), origin(row)]);
  return csv([["node", "label", "from_group"], ...lines].map((line) => line.slice(0, width)));
}

// The page stores no absolute path. On disk, its own place gives one that works in any folder.
function folderOf(run, page) {
  const found = location.protocol === "file:" && location.pathname.match(/^(.*)\/report\/[^/]+$/);
  if (found) {
    return [`${decodeURIComponent(found[1]).replace(/^\/(?=\w:)/, "")}/runs/${run.id}`, ""];
  }
  return page.folder
    ? [page.folder, " in the folder where the run was started"]
    : [`runs/${run.id}`, " in the folder that holds runs/ and report/"];
}
