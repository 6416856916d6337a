// Paints what a player would see of a level: its ground, its things and its heights.
/* global PACK, NO_TILE, TILE_IMAGES, groundTile, html */
/* exported OUTLINE, SMALLEST_TILE, paintGround, paintThings, paintRelief, strokeOutlined */
"use strict";

const OUTLINE = "#101014";
// Below this a tile is one flat colour, which keeps a level of a million squares quick to paint.
const SMALLEST_TILE = 6;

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
