// Paints the labels of a level's ways, keys and locks, each where it hides least.
/* global PACK, OUTLINE, strokeOutlined */
/* exported colorOf, paintBadges */
"use strict";

const WAY_COLORS = { IN: "#5fe07a", ON: "#ff7a66", END: "#ff7a66", SIDE: "#8fb4ff", FORK: "#d9a6ff" };
const BADGE_SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];

// Of a way, or of a key or lock.
function colorOf(mark) {
  return mark.color === undefined ? WAY_COLORS[mark.label] : PACK.tieColors[mark.color];
}

// Keeps badges off the `spared` squares and off each other, as far as there is room. An area is its
// left, top, width and height.
function badgePlacer(spared, side, height) {
  const patch = height / 3;
  const taken = new Set();
  const patchesOf = ([left, top, width, depth]) => {
    const patches = [];
    for (let y = Math.round(top / patch); y < Math.round((top + depth) / patch); y++) {
      for (let x = Math.round(left / patch); x < Math.round((left + width) / patch); x++) {
        patches.push(y * 2 ** 16 + x);
      }
    }
    return patches;
  };
  const take = (area) => patchesOf(area).forEach((number) => taken.add(number));
  const covered = (area) => patchesOf(area).filter((number) => taken.has(number)).length;
  spared.forEach(({ x, y }) => take([x * side, y * side, side, side]));
  return ({ x, y }, width) => {
    const best = BADGE_SIDES.map(([across, down]) => [
      x * side + (side - width + across * (side + width)) / 2,
      y * side + (side - height + down * (side + height)) / 2,
      width,
      height,
    ]).reduce((least, area) => (covered(area) < covered(least) ? area : least));
    take(best);
    return best;
  };
}

// A key's is round. Returns the `mark` and the `area` of each.
function paintBadges(context, marked, spared, side, height) {
  const placeBadge = badgePlacer(marked.concat(spared), side, height);
  context.font = `700 ${height * 0.72}px system-ui, sans-serif`;
  return marked.filter(({ repeats }) => !repeats).map((mark) => {
    const [left, top, width] = placeBadge(mark, Math.max(height, context.measureText(mark.label).width + height / 2));
    context.beginPath();
    context.roundRect(left, top, width, height, mark.key ? height / 2 : 0);
    strokeOutlined(context, mark.parted ? "#fff" : OUTLINE, mark.parted ? height / 4 : 1);
    context.fillStyle = colorOf(mark);
    context.fill();
    context.fillStyle = OUTLINE;
    context.fillText(mark.label, left + width / 2, top + height * 0.56);
    return { mark, area: { left, top, width, height } };
  });
}
