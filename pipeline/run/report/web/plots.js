// Plots of figures along chains. Where several levels share a place, the line is their median and
// a band their range. Each plot is one link, which leads to the level that is pointed at.
/* global THREAT, clamp, formatNumber, groupBy, html, labelFrom, leastBy, levelLabel, levelLink, svg, wordsOf */
/* exported depthPlots, levelPlots */
"use strict";

const PLOTTED = [
  ["Difficulty", (level) => level.difficulty],
  [wordsOf(THREAT), (level) => level.figures[THREAT]],
  ["Treasure", (level) => level.treasure],
  ["Route length", (level) => level.figures.route],
];
const FRAME = { width: 300, height: 150, left: 46, right: 286, top: 12, bottom: 124 };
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

// For each place along the axis, its `low`, `median` and `high` point. A point has a `place`, a
// `value`, a `note` on that, and the `level` that it leads to: for a median, one from the middle.
function spreadsOf(levels, axis, valueOf) {
  return Array.from(groupBy(levels, axis.placeOf), ([place, group]) => {
    group.sort((a, b) => valueOf(a) - valueOf(b));
    const pointOf = (rank, level, value = valueOf(level)) =>
      ({ place, value, level, note: group.length > 1 && `, ${rank} at ${axis.name} ${place}` });
    const [below, above] = [group[(group.length - 1) >> 1], group[group.length >> 1]];
    return {
      low: pointOf("least", group[0]),
      median: pointOf("median", above, (valueOf(below) + valueOf(above)) / 2),
      high: pointOf("most", group.at(-1)),
    };
  }).sort((a, b) => a.median.place - b.median.place);
}

function scaleOf(spreads) {
  const [first, last] = [spreads[0], spreads.at(-1)].map((spread) => spread.median.place);
  const highest = spreads.reduce((most, spread) => Math.max(most, spread.high.value), 1);
  const step = roundStep(highest / 4);
  const ceiling = Math.ceil(highest / step) * step;
  return {
    places: multiplesOf(roundStep((last - first) / 6), first, last),
    values: multiplesOf(step, 0, ceiling),
    xOf: (place) => FRAME.left + (FRAME.right - FRAME.left) * (first === last ? 0.5 : (place - first) / (last - first)),
    yOf: (value) => FRAME.bottom - ((FRAME.bottom - FRAME.top) * value) / ceiling,
  };
}

function drawPlot(spreads, { places, values, xOf, yOf }) {
  const trace = (part) => spreads.map((spread) => `${xOf(spread[part].place)},${yOf(spread[part].value)}`);
  return svg("svg", { viewBox: `0 0 ${FRAME.width} ${FRAME.height}`, "aria-hidden": "true" },
    values.map((value) => [
      svg("line", { x1: FRAME.left, x2: FRAME.right, y1: yOf(value), y2: yOf(value) }),
      svg("text", { x: FRAME.left - 8, y: yOf(value) + 4, "text-anchor": "end" }, COMPACT.format(value)),
    ]),
    places.map((place) => svg("text", { x: xOf(place), y: FRAME.height - 5, "text-anchor": "middle" }, place)),
    svg("polygon", { points: trace("high").concat(trace("low").reverse()).join(" ") }),
    svg("polyline", { points: trace("median").join(" ") }),
    spreads.length <= MOST_DOTS && spreads.map(({ median }) =>
      svg("circle", { class: "dot", cx: xOf(median.place), cy: yOf(median.value), r: spreads.length > 20 ? 2 : 3 })));
}

// It starts on its peak. The pointer picks the nearest point, and the arrow keys go through them all.
function plot(title, axis, spreads) {
  const scale = scaleOf(spreads);
  const points = spreads.flatMap(({ low, median, high }) => (low.value < high.value ? [low, median, high] : [median]));
  const picture = drawPlot(spreads, scale);
  const marker = picture.appendChild(svg("circle", { class: "marker", r: 5 }));
  const reading = html("span", { class: "reading", "aria-live": "polite" });
  let picked = null;
  const pick = (point) => {
    picked = point;
    marker.setAttribute("cx", scale.xOf(point.place));
    marker.setAttribute("cy", scale.yOf(point.value));
    reading.replaceChildren(html("span", { class: "value" }, html("b", {}, formatNumber(point.value)), point.note),
      " ", html("span", { class: "place" }, axis.labelOf(point.level)));
    link.href = levelLink(point.level);
  };
  const pickNearest = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    pick(leastBy(points, (point) => Math.hypot(scale.xOf(point.place) - x, scale.yOf(point.value) - y)));
  };
  const pickByKey = (event) => {
    const step = new Map([["ArrowLeft", -1], ["ArrowRight", 1]]).get(event.key);
    if (step && !event.altKey) {
      event.preventDefault();
      pick(points[clamp(points.indexOf(picked) + step, 0, points.length - 1)]);
    }
  };
  const link = html("a", { draggable: "false", keydown: pickByKey }, picture, reading);
  ["pointerdown", "pointermove"].forEach((type) => picture.addEventListener(type, pickNearest));
  pick(leastBy(points.slice().reverse(), (point) => -point.value));
  return html("figure", { class: "card" },
    html("figcaption", {}, title, html("span", { class: "faint" }, ` by ${axis.name}`)), link);
}

function plotsAlong(axis, levels) {
  return html("div", { class: "plots" },
    levels.length > 0 && PLOTTED.map(([title, valueOf]) => plot(title, axis, spreadsOf(levels, axis, valueOf))));
}

// For many chains, whose first levels are all at depth 1.
function depthPlots(levels) {
  return plotsAlong({ name: "depth", placeOf: (level) => level.depth, labelOf: (level) => labelFrom(null, level) },
    levels);
}

// For one chain.
function levelPlots(levels) {
  return plotsAlong({ name: "level", placeOf: (level) => level.number, labelOf: levelLabel }, levels);
}
