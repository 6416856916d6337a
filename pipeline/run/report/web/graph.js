// The graph of a chain: a picture of each level in order, with the ways aside below it.
/* global LAYERS, Camera, counted, html, labelFrom, levelAt, levelLabel, levelLink, loadDrawing, paint, warningsOf,
   wrappable */
/* exported chainGraph, thumbnailPainter */
"use strict";

// Twice the size that they are shown at, which is sharp on any screen.
const THUMBNAIL = { width: 352, height: 264 };

// Paints each canvas when it first comes near the window.
function thumbnailPainter() {
  const levels = new Map();
  const layers = new Set(Object.keys(LAYERS).filter((layer) => layer !== "monsters"));
  const paintThumbnail = async (canvas) => {
    observer.unobserve(canvas);
    const drawing = await loadDrawing(levels.get(canvas));
    Object.assign(canvas, THUMBNAIL);
    paint(canvas, drawing, new Camera(drawing).resize(canvas.width, canvas.height, 0, Infinity).view(), layers, 0);
  };
  const observer = new IntersectionObserver((entries) => entries.filter((entry) => entry.isIntersecting)
    .forEach((entry) => paintThumbnail(entry.target)), { rootMargin: "300px" });
  return {
    canvasFor(level) {
      const canvas = html("canvas", { width: 1, height: 1, "aria-hidden": "true" });
      levels.set(canvas, level);
      observer.observe(canvas);
      return canvas;
    },
    stop: () => observer.disconnect(),
  };
}

function levelNode(level, thumbnails) {
  return html("a", { class: "node card", href: levelLink(level) },
    thumbnails.canvasFor(level),
    html("b", {}, levelLabel(level)),
    html("span", { class: "faint" }, `${level.layout} ${level.width}\u00d7${level.height}`),
    warningsOf(level).length > 0 && html("span", { class: "alarm" }, counted(warningsOf(level).length, "warning")));
}

function outsideNode(title, path) {
  const level = levelAt(path);
  return html(level ? "a" : "div", { class: "node card outside", href: level ? levelLink(level) : null },
    html("b", {}, level ? labelFrom(null, level) : title),
    html("span", { class: "faint" }, wrappable(path)));
}

function chainGraph(chain, thumbnails) {
  const below = (node) => [html("div", { class: "branch", "aria-hidden": "true" }, "\u2195"), node];
  const waysAside = (level) => [
    ...level.sides.map((side) => levelNode(side, thumbnails)),
    ...level.exits.filter((exit) => ["branch", "rejoin"].includes(exit.kind))
      .map((exit) => outsideNode("Branch", exit.to)),
  ];
  const stops = [
    chain.origin && outsideNode("Origin map", chain.origin),
    ...chain.main.map((level) => html("div", {}, levelNode(level, thumbnails), waysAside(level).map(below))),
    chain.final && outsideNode("Final map", chain.final),
  ].filter(Boolean);
  return html("ol", { class: "graph scrolls" }, stops.map((stop, i) => html("li", {}, stop,
    i + 1 < stops.length && html("span", { class: "arrow", "aria-hidden": "true" }, "\u2192"))));
}
