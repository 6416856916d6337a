// A level's page: its map with the layers to switch, and its exits, keys and figures beside it.
/* global CHAINS, FIGURES, LAYERS, html, Viewer, badge, chainLink, exitLink, formatNumber, groupBy,
   levelAt, levelLabel, levelLink, loadDrawing, nounsOf, partnersOf, wordsOf */
/* exported levelPage */
"use strict";

const MOST_IN_A_LIST = 200;
const WAY_NAMES = new Map([["back", "Way back"], ["on", "Way on"], ["side", "Side way"],
  ["branch", "Branch"], ["rejoin", "Branch that ends here"]]);
const KEY_HELP = [
  ["\u2190\u2191\u2192\u2193", "move; Shift for ten"],
  ["n p", "things"],
  ["Enter", "take the exit"],
  ["+ - 0", "zoom"],
  ["1\u20136", "layers"],
  ["[ ]", "levels"],
  ["u", "chain"],
];

// They stay as they are from one level to the next.
const shownLayers = new Set(Object.keys(LAYERS));

function layerSwitches(viewer) {
  return html("fieldset", { class: "bar", "aria-label": "Layers" }, Object.entries(LAYERS).map(([layer, title], i) =>
    html("label", {}, html("input", {
      type: "checkbox",
      id: `layer-${layer}`,
      checked: shownLayers.has(layer),
      "aria-keyshortcuts": i + 1,
      change: (event) => {
        shownLayers[event.target.checked ? "add" : "delete"](layer);
        viewer.repaint();
      },
    }), title)));
}

function zoomButtons(viewer) {
  return html("div", { class: "bar" },
    html("button", { "aria-label": "Zoom out", click: () => viewer.zoom(1 / 1.5) }, "\u2212"),
    html("button", { "aria-label": "Zoom in", click: () => viewer.zoom(1.5) }, "+"),
    html("button", { click: () => viewer.zoom(0) }, "Fit"));
}

function listSection(title, id, items, describe) {
  const unlisted = items.length - MOST_IN_A_LIST;
  return items.length > 0 && [
    html("h2", {}, title),
    html("ul", { id },
      items.slice(0, MOST_IN_A_LIST).map((item) => html("li", {}, describe(item))),
      unlisted > 0 && html("li", { class: "faint" }, `and ${formatNumber(unlisted)} more`)),
  ];
}

function describeExit(exit, level) {
  const target = levelAt(exit.to);
  const way = level.exits.find((known) => known.to === exit.to);
  const chain = target && target.chain !== level.chain ? `${target.chain}, ` : "";
  return [
    html("span", { class: "faint" }, `${(way && WAY_NAMES.get(way.kind)) || exit.name} at ${exit.x},${exit.y}: `),
    target ? html("a", { href: exitLink(exit) }, chain + levelLabel(target)) : exit.to,
  ];
}

// `marks` are all those of one tie on this level.
function describeMarks(marks, level, drawing) {
  const lead = marks.find((mark) => mark.key) || marks[0];
  const linkTo = (square) => html("a", { href: levelLink(square.level || level, square) },
    square.level && square.level !== level ? levelLabel(square.level) : `${square.x},${square.y}`);
  const links = (squares) => squares.slice(0, MOST_IN_A_LIST).map((square) => [" ", linkTo(square)]);
  const partners = partnersOf(lead, level, drawing);
  const [noun, partner] = nounsOf(lead);
  return [
    badge(lead),
    lead.name,
    html("div", { class: "faint" },
      noun,
      links(marks.filter((mark) => mark.key === lead.key && !mark.repeats)),
      partners.length ? [` \u00b7 ${partner}`, links(partners)] : ` \u00b7 no ${partner} in this chain`),
  ];
}

function sidebar(level, drawing) {
  const ties = Array.from(groupBy(drawing.marks, (mark) => mark.label).values());
  const figures = [
    ["Treasure", formatNumber(level.treasure)],
    ...FIGURES.map((name) => [wordsOf(name), formatNumber(level.figures[name]) + (name === "floor" ? "%" : "")]),
  ];
  return html("aside", { class: "card" },
    listSection("Exits", "exits", drawing.things.filter((thing) => thing.to), (exit) => describeExit(exit, level)),
    listSection(level.flow ? "Solution" : "Quest", "quest", level.quest, (step) => step),
    listSection("Keys and locks", "ties", ties, (marks) => describeMarks(marks, level, drawing)),
    html("h2", {}, "Figures"),
    html("dl", { class: "figures" }, figures.map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)])));
}

function heading(level) {
  const { levels } = CHAINS.get(level.chain);
  const index = levels.indexOf(level);
  const facts = [level.path, `${level.layout} ${level.width}\u00d7${level.height}`,
    `difficulty ${level.difficulty}`, level.flow ? `flow ${level.flow}` : level.room && `room ${level.room}`];
  const neighbour = (other, key, text) => (other
    ? html("a", { href: levelLink(other), "aria-keyshortcuts": key }, text(levelLabel(other))) : null);
  return html("div", { class: "bar apart" },
    html("div", {},
      html("h1", { tabindex: -1 }, level.name || level.path),
      html("p", { class: "lead" }, facts.filter(Boolean).join(" \u00b7 ")),
      level.fault && html("p", { class: "alarm" }, `Not proven, so it has no route: ${level.fault}`)),
    html("nav", { class: "bar", "aria-label": "Levels" },
      neighbour(levels[index - 1], "[", (label) => `\u2190 ${label}`),
      neighbour(levels[index + 1], "]", (label) => `${label} \u2192`)));
}

async function levelPage(level) {
  const drawing = await loadDrawing(level);
  const viewer = new Viewer(level, drawing, shownLayers);
  const resizing = new ResizeObserver(() => viewer.resize());
  const help = KEY_HELP.map(([keys, meaning]) => html("span", {}, html("kbd", {}, keys), ` ${meaning}`));
  return {
    title: level.name || level.path,
    trail: [[level.chain, chainLink(CHAINS.get(level.chain))], [levelLabel(level)]],
    level,
    element: html("div", {},
      heading(level),
      html("div", { class: "level" },
        html("div", {},
          html("div", { class: "bar apart" }, layerSwitches(viewer), zoomButtons(viewer)),
          viewer.element,
          html("p", { id: "help", class: "help bar" }, help)),
        sidebar(level, drawing))),
    // `square` may be null.
    enter(square) {
      viewer.resize();
      resizing.observe(viewer.element);
      viewer.canvas.focus({ preventScroll: true });
      if (square) {
        viewer.moveCursor(square);
      }
    },
    leave: () => resizing.disconnect(),
  };
}
