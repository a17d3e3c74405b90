// The list of views, and what the reader should know about the page itself.

import { link } from "address.js";
import { data } from "data.js";
import { el } from "dom.js";
import { button, counted } from "parts.js";
import { themeButton } from "theme.js";

const { document } = globalThis;

export function sidebar(current, watching) {
  const item = (parts, ...children) => {
    const href = link(parts);
    return el("a", { href, key: href, "aria-current": href === link(current) && "page" }, children);
  };
  const count = (number, kind = "") => el("span", { class: `count ${kind}` }, number);
  const label = (text, items) => items.length > 0 && el("p", { class: "label" }, text);
  const small = (text) => el("small", {}, text);
  const withStatus = (status) => {
    const { length } = data.runs.filter((run) => run.status === status);
    return length > 0 &&
      el("a", { href: link(["runs"], { status }), class: "sub" }, status, count(length));
  };
  const written = data.written.slice(0, 19).replace("T", " ");
  return el(
    "header",
    {},
    el(
      "button",
      { class: "skip", onclick: () => document.querySelector("h1").focus() },
      "Skip to the content",
    ),
    el(
      "div",
      { class: "brand" },
      el("b", {}, "srnc-exp"),
      themeButton(),
      el(
        "span",
        { class: "menu" },
        button("Menu", () => document.body.classList.toggle("menu-open")),
      ),
    ),
    el("p", { class: "notice" }, rowsNotice()),
    el(
      "nav",
      { "aria-label": "Views" },
      item(["runs"], "All runs", count(data.runs.length)),
      ["running", "queued", "failed"].map(withStatus),
      data.problems.length > 0 &&
        item(["problems"], "Problems", count(data.problems.length, "bad")),
      label("Tables", data.tables),
      data.tables.map((own) =>
        item(["table", own.name], own.title, small(own.changed || own.name))
      ),
      label("Tuning", data.studies),
      data.studies.map((own) =>
        item(["study", own.name], own.title, small(counted(own.trials, "trial")))
      ),
      el("p", { class: "written" }, `Written ${written}. `, watching),
    ),
  );
}

function rowsNotice() {
  if (!data.withRows) return "Built without rows of the data.";
  const cure = el("code", {}, "report --no-rows");
  return data.holdsRows && ["This page holds rows of your data. ", cure, " leaves them out."];
}
