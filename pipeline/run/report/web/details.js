// Says in words what is on a square, and where a key's locks or a lock's keys are.
/* global PACK, CHAINS, NO_TILE, html, counted, formatNumber, sheetOf, isShown, levelAt, levelLabel,
   levelLink, groundTile */
/* exported badge, describeSquare, exitLink, nounsOf, partnersOf, thingsAt */
"use strict";

const MOST_LISTED = 8;
const DIRECTIONS = ["north", "east", "south", "west"];

function badge(tie) {
  const element = html("span", { class: `badge ${tie.key ? "key" : ""} ${tie.parted ? "parted" : ""}` }, tie.label);
  element.style.background = PACK.tieColors[tie.color];
  return element;
}

// What the thing with this tie is, and what its partner is.
function nounsOf(tie) {
  const nouns = tie.wire ? ["lever", "gate"] : ["key", "lock"];
  return tie.key ? nouns : nouns.reverse();
}

// Each has a `level`, an `x` and a `y`.
function partnersOf(tie, level, drawing) {
  const isPartner = (mark) => mark.label === tie.label && mark.key !== tie.key && !mark.repeats;
  const found = (marks, where) => marks.filter(isPartner).map(({ x, y }) => ({ x, y, level: where }));
  return tie.parted
    ? CHAINS.get(level.chain).levels.flatMap((other) => found(other.lettered, other))
    : found(drawing.marks, level);
}

function describeTie(tie, level, drawing) {
  const [, partner] = nounsOf(tie);
  const places = partnersOf(tie, level, drawing).slice(0, MOST_LISTED).map((found) =>
    (found.level === level ? `at ${found.x},${found.y}` : `on ${levelLabel(found.level).toLowerCase()}`));
  return places.length ? `${partner} ${places.join(" and ")}` : `no ${partner} in this chain`;
}

// Null if the exit leads out of the report.
function exitLink(exit) {
  const target = levelAt(exit.to);
  if (!target) {
    return null;
  }
  const [x, y] = exit.arrival;
  return levelLink(target, x >= 0 && y >= 0 ? { x, y } : null);
}

function describeThing(thing, level, drawing) {
  const facts = [
    thing.hidden ? "hidden door" : !thing.name.includes(thing.role) && thing.role,
    thing.direction && `only going ${thing.direction}`,
    thing.level && `level ${thing.level}`,
    thing.experience && `${formatNumber(thing.experience)} experience`,
    thing.draws && `${counted(thing.draws, "draw")} from ${thing.list}`,
    thing.to && `to ${levelAt(thing.to) ? levelLabel(levelAt(thing.to)).toLowerCase() : thing.to}`,
    thing.tie && describeTie(thing.tie, level, drawing),
  ];
  return html("li", {},
    thing.tie ? badge(thing.tie) : null,
    html("b", {}, thing.count ? `${formatNumber(thing.count)} \u00d7 ` : "", thing.name),
    " ",
    html("span", { class: "faint" }, facts.filter(Boolean).join(", ")),
    thing.message ? html("q", {}, thing.message.trim()) : null,
    thing.holds ? describeThings(thing.holds, level, drawing) : null);
}

function describeThings(things, level, drawing) {
  return html("ul", {},
    things.slice(0, MOST_LISTED).map((thing) => describeThing(thing, level, drawing)),
    things.length > MOST_LISTED && html("li", {}, `and ${things.length - MOST_LISTED} more`));
}

// From the top down.
function thingsAt(drawing, { x, y }) {
  return drawing.things.filter((thing) => x >= thing.x + thing.box[0] && y >= thing.y + thing.box[1] &&
    x <= thing.x + thing.box[2] && y <= thing.y + thing.box[3]).reverse();
}

function describeSquare(level, drawing, square, layers) {
  const index = square.y * drawing.width + square.x;
  const isWall = drawing.walls[index] !== NO_TILE;
  const tile = isWall ? drawing.walls[index] : groundTile(drawing, index);
  const step = drawing.route.findIndex(([x, y]) => x === square.x && y === square.y);
  const room = drawing.rooms.find(({ left, top, right, bottom }) =>
    square.x >= left && square.x <= right && square.y >= top && square.y <= bottom);
  const facts = [
    room && `room ${room.name}${room.purpose && ` (${room.purpose})`}`,
    tile === NO_TILE ? "no floor" : `${isWall ? "wall" : "floor"} ${sheetOf(tile).subject}`,
    drawing.relief && !isWall && `height ${drawing.relief.heights[index] / 100} m`,
    drawing.relief && drawing.relief.climbs[index] && `climbs ${DIRECTIONS[drawing.relief.climbs[index] - 1]}`,
    step > 0 && layers.has("route") && `step ${step} of ${drawing.route.length - 1}`,
  ];
  const things = thingsAt(drawing, square).filter((thing) => isShown(thing, layers));
  return [
    html("div", {}, html("b", {}, `${square.x},${square.y}`), " ",
      html("span", { class: "faint" }, facts.filter(Boolean).join(", "))),
    describeThings(things, level, drawing),
  ];
}
