// Paints a drawing on a canvas. A view is the pixels to a square (`side`) and where the map's top
// left corner is (`left`, `top`), all in the canvas's own pixels.
/* global groundTile, PACK, NO_TILE, TILE_IMAGES, html */
/* exported LAYERS, isShown, paint, fittedView */
"use strict";

const LAYERS = {
  route: "Route",
  keys: "Keys and locks",
  monsters: "Monsters",
  loot: "Loot",
  hidden: "Hidden doors",
  rooms: "Rooms",
};
const LAYER_OF_ROLE = { monster: "monsters", chest: "loot", item: "loot", key: "keys" };
const WAY_COLORS = { IN: "#5fe07a", ON: "#ff7a66", END: "#ff7a66", SIDE: "#8fb4ff", FORK: "#d9a6ff" };
const OUTLINE = "#101014";
const HIDDEN_COLOR = "#ff4df0";
const ONE_WAY_COLOR = "#3dffb0";
const ROOM_COLOR = "#e8e4d8";
const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const BADGE_SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];
// Below this a tile is one flat colour, which keeps a level of a million squares quick to paint.
const SMALLEST_TILE = 6;

// `layers` is the Set of those that are switched on.
function isShown(thing, layers) {
  return !LAYER_OF_ROLE[thing.role] || layers.has(LAYER_OF_ROLE[thing.role]);
}

// Of a way, or of a key or lock.
function colorOf(mark) {
  return mark.color === undefined ? WAY_COLORS[mark.label] : PACK.tieColors[mark.color];
}

function fittedView(drawing, width, height, largestSide) {
  const exact = Math.min(width / drawing.width, height / drawing.height, largestSide);
  const side = exact >= SMALLEST_TILE ? Math.floor(exact) : exact;
  return {
    side,
    left: Math.round((width - drawing.width * side) / 2),
    top: Math.round((height - drawing.height * side) / 2),
  };
}

function drawTile(context, tile, x, y, width, height) {
  if (tile !== NO_TILE) {
    context.drawImage(TILE_IMAGES.get(tile), x, y, width, height);
  }
}

// The mean colour of a wall on a floor, as the four bytes of a pixel.
function meanColor(context, floor, wall) {
  const side = context.canvas.width;
  context.clearRect(0, 0, side, side);
  drawTile(context, floor, 0, 0, side, side);
  drawTile(context, wall, 0, 0, side, side);
  const sums = [0, 0, 0, 0];
  context.getImageData(0, 0, side, side).data.forEach((byte, i) => {
    sums[i % 4] += byte;
  });
  return sums.map((sum) => sum / side / side);
}

// The ground with one pixel to a square.
function makeMiniature(drawing) {
  const sampler = html("canvas", { width: 16, height: 16 }).getContext("2d", { willReadFrequently: true });
  const pixels = new ImageData(drawing.width, drawing.height);
  const colors = new Map();
  drawing.walls.forEach((wall, square) => {
    const floor = groundTile(drawing, square);
    const pair = floor * 2 ** 26 + wall;
    if (!colors.has(pair)) {
      colors.set(pair, meanColor(sampler, floor, wall));
    }
    pixels.data.set(colors.get(pair), square * 4);
  });
  const canvas = html("canvas", { width: drawing.width, height: drawing.height });
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas;
}

function paintStamps(context, stamps, side, { left, top, right, bottom }) {
  const square = PACK.tileSide, scale = side / square;
  for (const { tile, x, y, width, height } of stamps) {
    if (x + width > left * square && x < (right + 1) * square &&
        y + height > top * square && y < (bottom + 1) * square) {
      drawTile(context, tile, x * scale, y * scale, width * scale, height * scale);
    }
  }
}

function paintGround(context, drawing, side, visible) {
  if (side < SMALLEST_TILE) {
    drawing.miniature = drawing.miniature || makeMiniature(drawing);
    context.imageSmoothingEnabled = side < 2;
    context.drawImage(drawing.miniature, 0, 0, drawing.width * side, drawing.height * side);
    return;
  }
  context.imageSmoothingEnabled = side % PACK.tileSide !== 0;
  if (drawing.stamps) {
    // A kit's art is often small, and smoothing would blur it when it is enlarged.
    context.imageSmoothingEnabled = drawing.stamps.slice(0, 1).some(({ tile }) => side < TILE_IMAGES.get(tile).width);
    paintStamps(context, drawing.stamps, side, visible);
    return;
  }
  const grids = [drawing.floors, drawing.terrain, drawing.walls].filter(Boolean);
  for (let y = Math.max(0, visible.top); y <= Math.min(drawing.height - 1, visible.bottom); y++) {
    for (let x = Math.max(0, visible.left); x <= Math.min(drawing.width - 1, visible.right); x++) {
      for (const grid of grids) {
        drawTile(context, grid[y * drawing.width + x], x * side, y * side, side, side);
      }
    }
  }
}

function paintThings(context, things, side) {
  const scale = side / PACK.tileSide;
  for (const { x, y, tile, area } of things) {
    drawTile(context, tile, x * side + area[0] * scale, y * side + area[1] * scale,
      area[2] * scale, area[3] * scale);
  }
}

// One pixel to a square: low ground is darker and high ground lighter.
function makeShading({ width, height, walls, relief: { lowest, highest, heights } }) {
  const pixels = new ImageData(width, height);
  heights.forEach((own, square) => {
    const aboveMiddle = (2 * (own - lowest)) / (highest - lowest) - 1;
    if (walls[square] === NO_TILE) {
      const tint = aboveMiddle < 0 ? [8, 12, 48, -130 * aboveMiddle] : [255, 244, 214, 90 * aboveMiddle];
      pixels.data.set(tint, square * 4);
    }
  });
  const canvas = html("canvas", { width, height });
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas;
}

// Three bars that narrow toward the top.
function paintClimb(context, x, y, climb, side) {
  context.save();
  context.translate((x + 0.5) * side, (y + 0.5) * side);
  context.rotate(((climb - 1) * Math.PI) / 2);
  context.beginPath();
  [0.45, 0.3, 0.15].forEach((reach, bar) => {
    context.moveTo(-reach * side, ((1 - bar) * side) / 3);
    context.lineTo(reach * side, ((1 - bar) * side) / 3);
  });
  strokeOutlined(context, "#ffeca0", side / 9);
  context.restore();
}

function paintRelief(context, drawing, side, visible) {
  drawing.shading = drawing.shading || makeShading(drawing);
  context.save();
  context.imageSmoothingEnabled = false;
  context.drawImage(drawing.shading, 0, 0, drawing.width * side, drawing.height * side);
  context.restore();
  if (side < SMALLEST_TILE) {
    return;
  }
  for (let y = Math.max(0, visible.top); y <= Math.min(drawing.height - 1, visible.bottom); y++) {
    for (let x = Math.max(0, visible.left); x <= Math.min(drawing.width - 1, visible.right); x++) {
      const climb = drawing.relief.climbs[y * drawing.width + x];
      if (climb) {
        paintClimb(context, x, y, climb, side);
      }
    }
  }
}

// Strokes the current path in a colour, over a dark edge.
function strokeOutlined(context, color, width, dashes = []) {
  context.strokeStyle = OUTLINE;
  context.lineWidth = width * 1.4 + 1;
  context.stroke();
  context.setLineDash(dashes);
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
  context.setLineDash([]);
}

function paintRoute(context, route, side) {
  context.beginPath();
  route.forEach(([x, y]) => context.lineTo((x + 0.5) * side, (y + 0.5) * side));
  strokeOutlined(context, "#fff", Math.max(2.5, side / 8));
}

// From each lever to each of its gates.
function paintWires(context, marks, side) {
  for (const lever of marks.filter((mark) => mark.wire && mark.key)) {
    context.beginPath();
    for (const gate of marks.filter((mark) => mark.label === lever.label && !mark.key)) {
      context.moveTo((lever.x + 0.5) * side, (lever.y + 0.5) * side);
      context.lineTo((gate.x + 0.5) * side, (gate.y + 0.5) * side);
    }
    strokeOutlined(context, colorOf(lever), 2, [4, 4]);
  }
}

function paintArrow(context, { x, y, direction }, side) {
  const [across, down] = STEPS[direction];
  const reach = Math.max(4, side / 2);
  const at = (right, below) => [(x + 0.5) * side + right * reach, (y + 0.5) * side + below * reach];
  context.beginPath();
  for (const tail of [at(-across, -down), at(down, across), at(-down, -across)]) {
    context.moveTo(...tail);
    context.lineTo(...at(across, down));
  }
  strokeOutlined(context, ONE_WAY_COLOR, Math.max(2, side / 6));
}

// In the room's top left corner: its name and, under that, its purpose.
function paintRoomName(context, room, side, height) {
  context.font = `${height * 0.72}px system-ui, sans-serif`;
  [room.name, room.purpose !== room.name && room.purpose].filter(Boolean).forEach((text, line) => {
    const width = context.measureText(text).width + height / 2;
    const top = room.top * side + (line - 1) * height;
    context.fillStyle = line ? ROOM_COLOR : OUTLINE;
    context.fillRect(room.left * side, top, width, height);
    context.fillStyle = line ? OUTLINE : ROOM_COLOR;
    context.fillText(text, room.left * side + width / 2, top + height * 0.56);
  });
}

function paintRing(context, { x, y }, side, color, isDashed) {
  const width = Math.max(1.5, side / 12);
  const room = isDashed ? width * 1.5 : 0; // a lock's own ring goes inside a hidden door's
  context.beginPath();
  context.rect(x * side - room, y * side - room, side + 2 * room, side + 2 * room);
  strokeOutlined(context, color, width, isDashed ? [2 * width, 1.5 * width] : []);
}

// Keeps badges off the marked squares and off each other, as far as there is room. An area is its
// left, top, width and height.
function badgePlacer(marked, side, height) {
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
  marked.forEach(({ x, y }) => take([x * side, y * side, side, side]));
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

// A key's is round.
function paintBadges(context, marked, side, height) {
  const placeBadge = badgePlacer(marked, side, height);
  context.font = `700 ${height * 0.72}px system-ui, sans-serif`;
  for (const mark of marked.filter(({ repeats }) => !repeats)) {
    const [left, top, width] = placeBadge(mark, Math.max(height, context.measureText(mark.label).width + height / 2));
    context.beginPath();
    context.roundRect(left, top, width, height, mark.key ? height / 2 : 0);
    strokeOutlined(context, mark.parted ? "#fff" : OUTLINE, mark.parted ? height / 4 : 1);
    context.fillStyle = colorOf(mark);
    context.fill();
    context.fillStyle = OUTLINE;
    context.fillText(mark.label, left + width / 2, top + height * 0.56);
  }
}

// With a `badgeHeight` of 0 there are no badges.
function paint(canvas, drawing, { side, left, top }, layers, badgeHeight) {
  const context = canvas.getContext("2d");
  const visible = {
    left: Math.floor(-left / side),
    top: Math.floor(-top / side),
    right: Math.floor((canvas.width - left) / side),
    bottom: Math.floor((canvas.height - top) / side),
  };
  const reach = 10; // squares that a big image may hang beyond its own
  const isNear = ({ x, y }) => x >= visible.left - reach && x <= visible.right + reach &&
    y >= visible.top - reach && y <= visible.bottom + reach;
  const things = drawing.things.filter((thing) => isNear(thing) && isShown(thing, layers));
  const marked = drawing.ways.concat(layers.has("keys") ? drawing.marks : []).filter(isNear);

  context.reset();
  context.translate(left, top);
  Object.assign(context, {
    lineJoin: "round", textAlign: "center", textBaseline: "middle", imageSmoothingQuality: "medium",
  });
  paintGround(context, drawing, side, visible);
  paintThings(context, side >= 2 ? things : [], side);
  if (drawing.relief && drawing.relief.lowest < drawing.relief.highest) {
    paintRelief(context, drawing, side, visible);
  }
  if (badgeHeight && layers.has("rooms") && side >= SMALLEST_TILE) {
    drawing.rooms.forEach((room) => paintRoomName(context, room, side, badgeHeight));
  }
  paintWires(context, badgeHeight && layers.has("keys") ? drawing.marks : [], side);
  paintRoute(context, layers.has("route") ? drawing.route : [], side);
  things.filter((thing) => badgeHeight && STEPS[thing.direction])
    .forEach((square) => paintArrow(context, square, side));
  things.filter((thing) => thing.hidden && layers.has("hidden"))
    .forEach((door) => paintRing(context, door, side, HIDDEN_COLOR, true));
  marked.forEach((mark) => paintRing(context, mark, side, colorOf(mark), false));
  if (badgeHeight) {
    paintBadges(context, marked, side, badgeHeight);
  }
}
