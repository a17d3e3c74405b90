// Training curves and confusion matrices.

function roundTicks(low, high, smallestStep = 0) {
  const rough = Math.max((high - low) / 4, smallestStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step) - first + 1;
  return Array.from({ length: count }, (_, i) => Number(((first + i) * step).toPrecision(6)));
}

function extent(values, padding) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = high > low ? (high - low) * padding : Math.abs(low) * 0.1 || 1;
  return [low - margin, high + margin];
}

function curveChart(curve, name) {
  const points = curve.x.map((x, i) => [x, curve.series[name][i]]).filter(([, y]) => y !== null);
  if (!points.length) return null;
  const [left, right, top, bottom] = [46, 308, 8, 142];
  const [x0, x1] = extent(points.map(([x]) => x), 0.01);
  const [y0, y1] = extent(points.map(([, y]) => y), 0.06);
  const across = (x) => left + ((x - x0) / (x1 - x0)) * (right - left);
  const up = (y) => bottom - ((y - y0) / (y1 - y0)) * (bottom - top);
  const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, String(text));
  const chart = svg(
    "svg",
    { viewBox: "0 0 320 176", role: "img", "aria-label": `${curve.stage} ${name}` },
    roundTicks(y0, y1).map((y) => [
      svg("line", { x1: left, x2: right, y1: up(y), y2: up(y) }),
      label(left - 6, up(y) + 3, "end", y),
    ]),
    roundTicks(x0, x1, 1).map((x) => label(across(x), bottom + 14, "middle", x)),
    label((left + right) / 2, bottom + 29, "middle", curve.axis),
    svg("polyline", { points: points.map(([x, y]) => `${across(x)},${up(y)}`).join(" ") }),
    points.map(([x, y]) =>
      svg(
        "circle",
        { cx: across(x), cy: up(y), r: 3, class: points.length > 12 ? "hover" : "" },
        svg("title", {}, `${x}: ${y}`),
      ),
    ),
  );
  return el("figure", {}, el("figcaption", {}, el("b", {}, curve.stage), " ", name), chart);
}

function confusionMatrix({ split, classes, counts, totals, omitted }) {
  const square = (count, row, column) => {
    const share = count / (totals[row] || 1);
    const colour = row === column ? "--accent" : "--bad";
    const title = `${classes[row]} → ${classes[column]}: ${count} (${fixed(100 * share)}%)`;
    const style = `background: color-mix(in srgb, var(${colour}) ${65 * share}%, transparent)`;
    return el("td", { style, title }, count || "");
  };
  const header = classes.map((name) => el("th", { title: name }, el("span", {}, name)));
  const rows = counts.map((line, row) =>
    el("tr", {}, el("th", { title: classes[row] }, classes[row]), line.map((n, c) => square(n, row, c))),
  );
  const head = el("thead", {}, el("tr", {}, el("td"), header));
  return el(
    "figure",
    { class: "scroll" },
    el("figcaption", {}, el("b", {}, split), omitted ? ` without its ${omitted} smallest classes` : ""),
    el("table", { class: "confusion" }, head, el("tbody", {}, rows)),
  );
}
