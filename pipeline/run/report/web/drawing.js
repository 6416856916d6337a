// Unpacks what there is to draw of a level, and the images of its tiles.
/* global readRecords */
/* exported NO_TILE, TILE_IMAGES, sheetOf, groundTile, thingsAt, loadDrawing */
"use strict";

const NO_TILE = 0;
const SHEETS = readRecords("sheet");
const SHEETS_BY_TILE = [null].concat(SHEETS.flatMap((sheet) => Array(sheet.columns * sheet.rows).fill(sheet)));
const TILE_IMAGES = new Map();

function attachmentOf(record) {
  return new Blob([Uint8Array.from(atob(record.element.dataset.attachment), (c) => c.charCodeAt(0))]);
}

function sheetOf(tile) {
  return SHEETS_BY_TILE[tile];
}

// Each is cut out of its sheet, or its neighbours there would bleed into it when it is scaled.
async function loadTile(tile) {
  const sheet = sheetOf(tile);
  const { first, columns, width, height } = sheet;
  sheet.image = sheet.image || createImageBitmap(attachmentOf(sheet));
  TILE_IMAGES.set(tile, await createImageBitmap(await sheet.image,
    ((tile - first) % columns) * width, Math.floor((tile - first) / columns) * height, width, height));
}

// They come as five numbers each, with the place counted from that of the stamp before.
function unpackStamps(numbers) {
  const stamps = [];
  for (let i = 0, x = 0, y = 0; i < numbers.length; i += 5) {
    x += numbers[i + 1];
    y += numbers[i + 2];
    stamps.push({ tile: numbers[i], x, y, width: numbers[i + 3], height: numbers[i + 4] });
  }
  return stamps;
}

// The tile that a player on the square would stand on.
function groundTile(drawing, square) {
  return drawing.terrain && drawing.terrain[square] !== NO_TILE ? drawing.terrain[square] : drawing.floors[square];
}

function covers({ x, y, box }, square) {
  return square.x >= x + box[0] && square.y >= y + box[1] && square.x <= x + box[2] && square.y <= y + box[3];
}

// From the top down.
function thingsAt(drawing, square) {
  return drawing.things.filter((thing) => covers(thing, square)).reverse();
}

function marksIn(thing, outermost) {
  const { x, y } = outermost;
  const own = thing.tie ? [{ ...thing.tie, name: thing.name, x, y, holder: thing !== outermost && outermost }] : [];
  return own.concat((thing.holds || []).flatMap((held) => marksIn(held, outermost)));
}

// Unpacks a level, and the TILE_IMAGES that it uses. A drawing has:
//   floors, walls   a tile for each square, row after row
//   terrain         the same for what lies between them; missing if nothing does
//   stamps          in a kit's art, what is drawn in place of those: a tile and its x, y, width and
//                   height in the tiles' pixels, for each
//   things          bottom to top: role, name, x, y, tile, its `area` in the tiles' pixels and its
//                   `box` in squares (both from its own square), what it `holds`, and its `tie`
//   relief          unless the level is flat: for each square its `heights` in cm and its `climbs`,
//                   which are 1 to 4 for steps or a ramp up to the north, east, south or west
//   route, ways     the squares walked, and the labels of the way in and the ways on
//   rooms           those of the level's flow: name, purpose, and the sides of its box
//   marks           each key and lock, with its `holder` if it has one, and the square that it is on
// An exit that the index lists also has the kind of its `way`.
async function loadDrawing(level) {
  const stream = attachmentOf(level).stream().pipeThrough(new DecompressionStream("deflate"));
  const drawing = await new Response(stream).json();
  drawing.stamps = drawing.stamps && unpackStamps(drawing.stamps);
  const drawn = drawing.things.concat(drawing.stamps || []).map(({ tile }) => tile);
  const tiles = new Set(drawing.floors.concat(drawing.walls, drawing.terrain || [], drawn));
  tiles.delete(NO_TILE);
  await Promise.all(Array.from(tiles).filter((tile) => !TILE_IMAGES.has(tile)).map(loadTile));
  for (const exit of drawing.things.filter((thing) => thing.to)) {
    exit.way = level.exits.find((way) => covers(exit, way))?.kind; // several may lead to one map
  }
  const marks = drawing.things.flatMap((thing) => marksIn(thing, thing));
  return { ...drawing, marks, width: level.width, height: level.height };
}
