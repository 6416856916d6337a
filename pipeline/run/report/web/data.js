// The records that the program wrote into the page, and the links between them.
/* global counted */
/* exported PACK, CHAINS, FIGURES, NO_TILE, levelAt, sheetOf, loadDrawing, chainLink, levelLink,
   TILE_IMAGES, levelLabel, groupBy, tally, groundTile */
"use strict";

const NO_TILE = 0;

function readRecords(kind) {
  return Array.from(document.querySelectorAll(`#records > .${kind}`), (element) =>
    Object.assign(JSON.parse(element.textContent), { element }));
}

function attachmentOf(record) {
  return new Blob([Uint8Array.from(atob(record.element.dataset.attachment), (c) => c.charCodeAt(0))]);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) {
      groups.set(key, []);
    }
    groups.get(key).push(item);
  }
  return groups;
}

const PACK = readRecords("pack")[0];
const SHEETS = readRecords("sheet");
const LEVELS = readRecords("level");
const FIGURES = Object.keys(LEVELS[0].figures);
const LEVELS_BY_PATH = new Map(LEVELS.map((level) => [level.path, level]));

function levelAt(path) {
  return LEVELS_BY_PATH.get(path);
}

function makeChain(name, levels) {
  const isSide = (level) => levelAt(level.parent) && levelAt(level.parent).chain === name &&
    !levelAt(level.parent).parent;
  const main = levels.filter((level) => !isSide(level));
  const sides = groupBy(levels.filter(isSide), (level) => level.parent);
  const leadsTo = (level, kind) => (level.exits.find((exit) => exit.kind === kind) || { to: "" }).to;
  main.forEach((level, index) => {
    level.depth = index + 1;
    level.sides = sides.get(level.path) || [];
  });
  return {
    name,
    levels,
    main,
    title: main[0].name.replace(/ level \d+$/, ""),
    origin: leadsTo(main[0], "back"),
    final: leadsTo(main[main.length - 1], "on"),
  };
}

const CHAINS = new Map(Array.from(groupBy(LEVELS, (level) => level.chain),
  ([name, levels]) => [name, makeChain(name, levels)]));

// "8 levels and 2 side dungeons"
function tally(levels) {
  const sides = levels.filter((level) => level.parent).length;
  return counted(levels.length - sides, "level") + (sides ? ` and ${counted(sides, "side dungeon")}` : "");
}

function levelLabel(level) {
  return `Level ${level.number}${level.parent ? " side" : ""}`;
}

function chainLink(chain) {
  return `#chain=${encodeURIComponent(chain.name)}`;
}

// `square` is where the cursor starts.
function levelLink(level, square) {
  const path = encodeURIComponent(level.path).replace(/%2F/g, "/");
  return `#level=${path}${square ? `&at=${square.x},${square.y}` : ""}`;
}

const SHEETS_BY_TILE = [null].concat(SHEETS.flatMap((sheet) => Array(sheet.columns * sheet.rows).fill(sheet)));

function sheetOf(tile) {
  return SHEETS_BY_TILE[tile];
}

const TILE_IMAGES = new Map();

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
//   marks           each key and lock, with the square that it or its holder is on
async function loadDrawing(level) {
  const stream = attachmentOf(level).stream().pipeThrough(new DecompressionStream("deflate"));
  const drawing = await new Response(stream).json();
  drawing.stamps = drawing.stamps && unpackStamps(drawing.stamps);
  const drawn = drawing.things.concat(drawing.stamps || []).map(({ tile }) => tile);
  const tiles = new Set(drawing.floors.concat(drawing.walls, drawing.terrain || [], drawn));
  tiles.delete(NO_TILE);
  await Promise.all(Array.from(tiles).filter((tile) => !TILE_IMAGES.has(tile)).map(loadTile));
  const marks = [];
  const collect = (thing, outermost) => {
    if (thing.tie) {
      marks.push({ ...thing.tie, name: thing.name, x: outermost.x, y: outermost.y });
    }
    (thing.holds || []).forEach((held) => collect(held, outermost));
  };
  drawing.things.forEach((thing) => collect(thing, thing));
  return { ...drawing, marks, width: level.width, height: level.height };
}
