// Plots by depth. Where several levels share a depth, the line is their median and a band their range.
/* global html, svg, groupBy, formatNumber */
/* exported depthPlots */
"use strict";

const PLOTTED = [
  ["Difficulty", (level) => level.difficulty],
  ["Experience", (level) => level.figures.experience],
  ["Treasure", (level) => level.treasure],
  ["Route length", (level) => level.figures.route],
];
const FRAME = { width: 300, height: 140, left: 40, right: 288, top: 10, bottom: 118 };
const MOST_DOTS = 60;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
}

function multiplesOf(step, low, high) {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

function spreadByDepth(levels, depthOf, valueOf) {
  return Array.from(groupBy(levels, depthOf), ([depth, group]) => {
    const values = group.map(valueOf).sort((a, b) => a - b);
    return { depth, low: values[0], median: values[(values.length - 1) >> 1], high: values[values.length - 1] };
  }).sort((a, b) => a.depth - b.depth);
}

function describeSpread({ depth, low, median, high }) {
  const range = low === high ? "" : ` (${formatNumber(low)} to ${formatNumber(high)})`;
  return `depth ${depth}: ${formatNumber(median)}${range}`;
}

function plot(title, spreads) {
  const first = spreads[0].depth;
  const last = spreads[spreads.length - 1].depth;
  const highest = spreads.reduce((most, spread) => Math.max(most, spread.high), 1);
  const step = roundStep(highest / 4);
  const ceiling = Math.ceil(highest / step) * step;
  const xOf = (depth) =>
    FRAME.left + (FRAME.right - FRAME.left) * (first === last ? 0.5 : (depth - first) / (last - first));
  const yOf = (value) => FRAME.bottom - ((FRAME.bottom - FRAME.top) * value) / ceiling;
  const trace = (part) => spreads.map((spread) => `${xOf(spread.depth)},${yOf(spread[part])}`);
  const summary = `${title}, from ${describeSpread(spreads[0])} to ${describeSpread(spreads[spreads.length - 1])}`;
  return html("figure", { class: "card" },
    html("figcaption", {}, title),
    svg("svg", { viewBox: `0 0 ${FRAME.width} ${FRAME.height}`, role: "img", "aria-label": summary },
      multiplesOf(step, 0, ceiling).map((value) => [
        svg("line", { x1: FRAME.left, x2: FRAME.right, y1: yOf(value), y2: yOf(value) }),
        svg("text", { x: FRAME.left - 8, y: yOf(value) + 4, "text-anchor": "end" }, COMPACT.format(value)),
      ]),
      multiplesOf(roundStep((last - first) / 7), first, last).map((depth) =>
        svg("text", { x: xOf(depth), y: FRAME.height - 5, "text-anchor": "middle" }, depth)),
      svg("polygon", { points: trace("high").concat(trace("low").reverse()).join(" ") }),
      svg("polyline", { points: trace("median").join(" ") }),
      spreads.length <= MOST_DOTS && spreads.map((spread) =>
        svg("circle", { cx: xOf(spread.depth), cy: yOf(spread.median), r: spreads.length > 20 ? 2 : 3 },
          svg("title", {}, describeSpread(spread))))));
}

function depthPlots(levels, depthOf) {
  return html("div", { class: "plots" },
    levels.length > 0 && PLOTTED.map(([title, valueOf]) => plot(title, spreadByDepth(levels, depthOf, valueOf))));
}
