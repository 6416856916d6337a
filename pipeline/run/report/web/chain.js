// A chain's page: its plots, its graph, its quest's solution and the figures of its levels.
/* global FIGURES, LAYERS, html, Table, depthPlots, fittedView, paint, loadDrawing, levelAt, levelLabel,
   levelLink, tally, wordsOf, wrappable */
/* exported chainPage */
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
    paint(canvas, drawing, fittedView(drawing, canvas.width, canvas.height, Infinity), layers, 0);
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
    level.fault && html("span", { class: "alarm" }, "not proven"));
}

function outsideNode(title, path) {
  const level = levelAt(path);
  return html(level ? "a" : "div", { class: "node card outside", href: level ? levelLink(level) : null },
    html("b", {}, level ? `${level.chain}, ${levelLabel(level).toLowerCase()}` : title),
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
  return html("ol", { class: "graph" }, stops.map((stop, i) => html("li", {}, stop,
    i + 1 < stops.length && html("span", { class: "arrow", "aria-hidden": "true" }, "\u2192"))));
}

function solutionSteps(chain) {
  return chain.levels.flatMap((level) => level.quest.map((text) => ({ level, text })));
}

function levelTable(chain) {
  const table = new Table("Levels", [
    {
      title: "Level",
      isText: true,
      value: levelLabel,
      cell: (level) => html("a", { href: levelLink(level) }, levelLabel(level).replace(/ /g, "\u00a0")),
    },
    { title: "Layout", isText: true, value: (level) => level.layout },
    {
      title: "Size",
      value: (level) => level.width * level.height,
      cell: (level) => `${level.width}\u00d7${level.height}`,
    },
    { title: "Difficulty", value: (level) => level.difficulty },
    { title: "Treasure", value: (level) => level.treasure },
    ...FIGURES.map((name) => ({
      title: name === "floor" ? "Floor %" : wordsOf(name),
      value: (level) => level.figures[name],
    })),
  ]);
  table.setRows(chain.levels);
  return table.element;
}

function chainPage(chain) {
  const thumbnails = thumbnailPainter();
  const steps = solutionSteps(chain);
  const element = html("div", {},
    html("h1", { tabindex: -1 }, chain.title || chain.name),
    html("p", { class: "lead" }, `Chain ${chain.name}, with ${tally(chain.levels)}`),
    html("h2", {}, "By depth"),
    depthPlots(chain.main, (level) => level.number),
    html("h2", {}, "Graph"),
    chainGraph(chain, thumbnails),
    steps.length > 0 && [
      html("h2", {}, "Solution"),
      html("ol", { class: "solution card" }, steps.map(({ level, text }) =>
        html("li", {}, html("a", { href: levelLink(level) }, levelLabel(level)), `: ${text}`))),
    ],
    html("h2", {}, "Figures"),
    levelTable(chain));
  return { title: chain.name, trail: [[chain.name]], element, leave: thumbnails.stop };
}
