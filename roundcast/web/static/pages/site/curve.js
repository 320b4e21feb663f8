// A career, or a season, as lines over time.

import { h } from "../dom.js";
import { chartWidth } from "./layout.js";

const MARGIN = { left: 44, right: 14, top: 12, bottom: 28 };
const LABEL_WIDTH = 60;

/**
 * `lines` are `{ title, class, points }`, and a point is `{ x, y, about }`. `marks` are the
 * `[x, label]` pairs that the horizontal axis may show.
 */
export function curve(label, lines, marks) {
  const drawn = lines.filter((line) => line.points.length);
  const points = drawn.flatMap((line) => line.points);
  if (!points.length) return h("p.muted", "Nothing to draw yet.");
  const width = chartWidth();
  const height = Math.min(300, width * 0.7);
  const levels = levelsFor(points.map((point) => point.y));
  const [first, last] = extent(points.map((point) => point.x));
  const x = scale(first, last, MARGIN.left, width - MARGIN.right);
  const y = scale(levels[0], levels.at(-1), height - MARGIN.bottom, MARGIN.top);
  const within = marks.filter(([at]) => at >= first && at <= last);
  const every = Math.ceil((within.length * LABEL_WIDTH) / width);
  return h(
    "figure.curve",
    h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
      levels.map((level) => [
        h("path.rule", { class: level === 0 && "zero", d: `M${MARGIN.left} ${y(level)}H${width}` }),
        h(
          "text",
          { x: MARGIN.left - 8, y: y(level) + 4, "text-anchor": "end" },
          String(level).replace("-", "−"),
        ),
      ]),
      within
        .filter((_, index) => index % every === 0)
        .map(([at, text]) => h("text", { x: x(at), y: height - 6, "text-anchor": "middle" }, text)),
      drawn.map((line) => trace(line, x, y)),
    ),
    drawn.length > 1 &&
      h(
        "figcaption.legend",
        drawn.map((line) => h("span", { class: line.class }, line.title)),
      ),
  );
}

function trace(line, x, y) {
  const dot = (point) =>
    h("circle", { cx: x(point.x), cy: y(point.y), r: 3.5 }, h("title", point.about));
  const corners = line.points.map((point) => `${x(point.x)},${y(point.y)}`);
  return h(
    "g",
    { class: line.class },
    h("polyline", { points: corners.join(" ") }),
    line.points.map(dot),
  );
}

const extent = (values) => [
  values.reduce((a, b) => Math.min(a, b)),
  values.reduce((a, b) => Math.max(a, b)),
];

function scale(from, to, start, end) {
  if (from === to) return () => (start + end) / 2;
  return (value) => start + ((value - from) / (to - from)) * (end - start);
}

/** Round levels, up to seven, that span the values. */
function levelsFor(values) {
  const [low, high] = extent(values);
  const rough = Math.max(high - low, 0.05) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((size) => size * power).find((size) => size >= rough);
  const lowest = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - lowest, 1) + 1;
  return Array.from({ length }, (_, index) => Number(((lowest + index) * step).toPrecision(6)));
}
