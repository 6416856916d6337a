// A level's page: its heading, its map with the layers to switch, and its sidebar.
/* global CHAINS, LAYERS, ZOOM_STEP, Viewer, chainLink, html, levelLabel, levelLink, loadDrawing, sidebar, squareIn,
   warningList */
/* exported levelPage */
"use strict";

const KEY_HELP = [
  ["Click", "pin a square"],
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
  const button = (text, label, key, factor) =>
    html("button", { "aria-label": label, "aria-keyshortcuts": key, click: () => viewer.zoom(factor) }, text);
  return html("div", { class: "zoom bar" },
    button("\u2212", "Zoom out", "-", 1 / ZOOM_STEP),
    button("+", "Zoom in", "+", ZOOM_STEP),
    button("Fit", "Fit the whole map", "0", 0));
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
      html("p", { class: "lead" }, facts.filter(Boolean).join(" \u00b7 "))),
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
      warningList([level], () => null),
      html("div", { class: "level" },
        html("div", {},
          html("div", { class: "bar apart" }, layerSwitches(viewer), zoomButtons(viewer)),
          viewer.stage.element,
          html("p", { id: "help", class: "help bar" }, help)),
        html("div", { class: "side" }, sidebar(level, drawing), viewer.pin.card))),
    enter(query) {
      viewer.resize();
      resizing.observe(viewer.stage.element);
      viewer.reveal(squareIn(query));
    },
    leave: () => resizing.disconnect(),
  };
}
