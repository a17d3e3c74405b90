// The one place that calls Plotly.

import { el } from "dom.js";
import { csv, download } from "taking.js";

const { document, getComputedStyle, matchMedia } = globalThis;

// Each is legible on white and on the dark theme's slate.
const COLOURS = "#3b76e8 #e8792b #23a06b #d9485f #9a6ae0 #17a5bd #b8960f #dd63b5 #a0704b #7c9a2e"
  .split(" ");
export const DASHES = ["solid", "dash", "dashdot", "longdash", "dot"];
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
  modeBarButtons: [["zoom2d", "pan2d", "resetScale2d"]],
};

// A trace's `label` names it in the CSV, which also serves those who cannot hover over a point,
// and in a saved picture, unless its `legend` says otherwise.
export function chart(title, traces, options) {
  const { x = {}, y = {}, note, height = 260, onpick, wide, ...layout } = options;
  const plot = { traces, x, y, layout: { height, ...layout }, onpick };
  const file = (suffix) => () => `${fileName(title)}.${suffix}`;
  const picture = (format) =>
    download(format.toUpperCase(), file(format), () => asPicture(title, plot, format));
  return el(
    "figure",
    { key: title, class: wide && "wide" },
    el(
      "figcaption",
      {},
      el("b", {}, title),
      download("CSV", file("csv"), () => asCsv(plot)),
      ["png", "svg"].map(picture),
    ),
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

const fileName = (title) =>
  `${document.querySelector("h1").firstChild.textContent} ${title}`.toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(-120);

function asCsv({ traces, x, y }) {
  const header = ["series", x.label ?? "x", y.label ?? "y", "standard deviation", "runs"];
  const points = traces.filter((own) => own.label).flatMap((own) =>
    own.x.map((
      at,
      i,
    ) => [own.label, String(at).replace("<br>", ", "), own.y[i], own.spread?.[i], own.runs?.[i]])
  );
  const width = traces.some((own) => own.spread) ? 5 : 3;
  return csv([header, ...points].map((line) => line.slice(0, width)));
}

// For a paper: black on white whatever the theme, with its title and its legend.
async function asPicture(title, plot, format) {
  const named = new Set();
  const data = structuredClone(plot.traces).map((own) => {
    const name = own.legend ?? own.label;
    return {
      ...own,
      legend: undefined,
      name: plain(name),
      showlegend: Boolean(name && !named.has(name) && named.add(name)),
    };
  });
  const legendRows = named.size > 1 ? named.size : 0;
  const layout = {
    ...layoutOf(plot, { color: "#000", family: "Helvetica, Arial, sans-serif", size: 14 }, "#fff"),
    title: { text: plain(title), x: 0.02 },
    margin: { l: 20, r: 20, t: 50, b: 20 },
    showlegend: legendRows > 0,
    legend: { traceorder: "normal" },
  };
  const size = {
    width: 900,
    height: Math.max(500, 110 + 22 * legendRows),
    scale: format === "png" ? 3 : 1,
  };
  const [kind, content] = (await plotly().toImage({ data, layout }, { format, ...size })).split(
    /,(.*)/s,
  );
  return kind.endsWith("base64")
    ? Uint8Array.from(atob(content), (char) => char.charCodeAt(0))
    : decodeURIComponent(content);
}

function layoutOf({ x, y, layout }, font, background) {
  const axis = ({ label = "", ...own }) => ({
    title: { text: plain(label), standoff: 6 },
    automargin: true,
    exponentformat: "e",
    minexponent: 5,
    gridcolor: `${GREY}33`,
    zeroline: false,
    nticks: 7,
    ticklabelstandoff: 4,
    ...structuredClone(own),
  });
  const colours = { font, paper_bgcolor: background, plot_bgcolor: "rgba(0,0,0,0)" };
  return { ...colours, xaxis: axis(x), yaxis: axis(y), ...structuredClone(layout) };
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
  const { color, backgroundColor, fontFamily } = getComputedStyle(document.body);
  const state = JSON.stringify([element.plot, color, element.clientWidth]);
  if (state === element.drawn || !element.isConnected) return;
  const card = getComputedStyle(element.closest(".card")).backgroundColor;
  plotly().react(
    element,
    structuredClone(element.plot.traces).map(({ legend: _, ...own }) => own),
    {
      ...layoutOf(element.plot, { color, family: fontFamily, size: 11 }, card),
      width: element.clientWidth,
      margin: { l: 10, r: 10, t: 22, b: 10 },
      hoverlabel: { bgcolor: backgroundColor, font: { color }, namelength: -1, align: "left" },
      modebar: { bgcolor: "rgba(0,0,0,0)", color: GREY, activecolor: color },
      dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom", // a finger scrolls
      showlegend: false,
      uirevision: "kept",
    },
    CONFIG,
  );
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
    const lengths =
      { solid: [9, 0], dash: [6, 3], dashdot: [6, 2, 2, 2], longdash: [12, 4], dot: [2, 2] }[dash];
    let end = 0;
    const stops = lengths.map((length, i) =>
      `${i % 2 ? "transparent" : color} ${end}px ${end += length}px`
    );
    return el("i", { style: `background: repeating-linear-gradient(90deg, ${stops})` });
  };
  return el(
    "ul",
    { class: "key" },
    entries.map(([name, line]) => el("li", {}, swatch(line), name)),
  );
}
