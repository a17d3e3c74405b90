// The one place that calls Plotly.

import { el } from "dom.js";
import { csv, download } from "taking.js";

const { document, getComputedStyle, matchMedia } = globalThis;

// Each is legible on white and on the dark theme's slate.
const COLOURS = "#3b76e8 #e8792b #23a06b #d9485f #9a6ae0 #17a5bd #b8960f #dd63b5 #a0704b #7c9a2e"
  .split(" ");
const DASHES = ["solid", "dash", "dot", "dashdot"];
export const GREY = "#8a93a3";
export const colour = (index) => COLOURS[index % COLOURS.length];
export const stroke = (index) => ({
  color: colour(index),
  dash: DASHES[Math.floor(index / COLOURS.length) % DASHES.length],
  width: 1.8,
});

// Plotly reads a few HTML tags, links among them, in any text that it is given.
export const plain = (text) =>
  String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// The buttons are listed since Plotly's own choice has one that uploads the chart.
const CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  showTips: false,
  modeBarButtons: [["toImage", "zoom2d", "pan2d", "resetScale2d"]],
};

// A trace's `label` names it in the CSV, which also serves those who cannot hover over a point.
export function chart(title, traces, { x = {}, y = {}, note, height = 260, onpick, ...layout }) {
  const points = () =>
    traces.flatMap((t) => t.label ? t.x.map((x, i) => [t.label, x, t.y[i]]) : []);
  const table = () => csv([["series", x.label ?? "x", y.label ?? "y"], ...points()]);
  const plot = { traces, x, y, layout: { height, ...layout }, onpick };
  return el(
    "figure",
    { key: title },
    el("figcaption", {}, el("b", {}, title), download("CSV", `${title}.csv`, table)),
    el("div", {
      class: "chart",
      role: "group",
      "aria-label": title,
      style: `height: ${height}px`,
      plot,
    }),
    note && el("small", {}, note),
  );
}

let turn = 0;

// One at a time, so that the page answers the reader while a view's many charts appear.
export async function drawCharts() {
  const own = ++turn;
  for (const element of document.querySelectorAll(".chart")) {
    await new Promise((resume) => setTimeout(resume));
    if (own !== turn) return;
    draw(element);
  }
}

function draw(element) {
  const { traces, x, y, layout } = element.plot;
  const { color, backgroundColor, fontFamily } = getComputedStyle(document.body);
  const state = JSON.stringify([element.plot, color, element.clientWidth]);
  if (state === element.drawn || !element.isConnected) return;
  const axis = ({ label = "", ...own }) => ({
    title: { text: plain(label), standoff: 6 },
    automargin: true,
    exponentformat: "e",
    minexponent: 5,
    gridcolor: `${GREY}33`,
    zeroline: false,
    nticks: 7,
    ticklabelstandoff: 4,
    ...own,
  });
  plotly().react(element, structuredClone(traces), {
    width: element.clientWidth,
    margin: { l: 10, r: 10, t: 22, b: 10 },
    font: { color, family: fontFamily, size: 11 },
    paper_bgcolor: getComputedStyle(element.closest(".card")).backgroundColor,
    plot_bgcolor: "rgba(0,0,0,0)",
    hoverlabel: { bgcolor: backgroundColor, font: { color }, namelength: -1, align: "left" },
    modebar: { bgcolor: "rgba(0,0,0,0)", color: GREY, activecolor: color },
    dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom", // a finger scrolls
    showlegend: false,
    uirevision: "kept",
    xaxis: axis(x),
    yaxis: axis(y),
    ...structuredClone(layout),
  }, CONFIG);
  if (!element.drawn) element.on("plotly_click", ({ points }) => element.plot.onpick?.(points[0]));
  element.drawn = state;
}

// Its five megabytes are run when the first chart is drawn, so tables and lists open at once.
function plotly() {
  if (!globalThis.Plotly) {
    const { nonce } = document.querySelector("script[nonce]");
    document.head.append(el("script", { nonce }, document.getElementById("plotly").textContent));
  }
  return globalThis.Plotly;
}

// Names the colours of several charts at once, from [text, colour or stroke] pairs.
export function key(entries) {
  const swatch = ({ color, dash = "solid" }) => {
    const style = { solid: "solid", dash: "dashed", dot: "dotted", dashdot: "double" }[dash];
    return el("i", { style: `border-top: 4px ${style} ${color}` });
  };
  return el(
    "ul",
    { class: "key" },
    entries.map(([name, line]) => el("li", {}, swatch(line), name)),
  );
}
