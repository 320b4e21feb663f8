// Which graphics a take would put out. The server decides that by the same rule, in web/overlays.py.

// A 1920 by 1080 frame, less 5% at each edge.
const SAFE = { width: 1728, height: 972 };

/** Whether two graphics, each `{ name, options }`, could touch in their largest forms. */
export function overlap(described, one, other) {
  const [spans, otherSpans] = [one, other].map((graphic) => footprint(described, graphic));
  return spans.every(([start, end], axis) => Math.max(start, otherSpans[axis][0]) < Math.min(end, otherSpans[axis][1]));
}

function footprint(described, { name, options }) {
  const { largest, defaults } = described.overlays[name];
  const option = (key) => options[key] || (defaults[key] ?? described.options[key].default);
  const height = largest.height + (largest.row_height ?? 0) * option("rows");
  const edges = option("position").toLowerCase().split("-");
  return [
    span(largest.width * option("scale"), SAFE.width, edges.includes("left"), edges.includes("right")),
    span(height * option("scale"), SAFE.height, edges.includes("top"), edges.includes("bottom")),
  ];
}

function span(length, room, atStart, atEnd) {
  const spare = Math.max(0, room - length);
  const start = atStart ? 0 : spare * (atEnd ? 1 : 0.5);
  return [start, start + room - spare];
}
