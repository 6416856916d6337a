// Says in words what is on a square, and where a key's locks or a lock's keys are.
/* global PACK, CHAINS, THREAT, NO_TILE, counted, folded, formatNumber, groundTile, html, labelFrom, levelAt,
   levelLabel, levelLink, sheetOf */
/* exported WAY_NAMES, badge, describePartners, describeSquare, describeThings, exitLink, nounsOf, placeLinks */
"use strict";

const MOST_PLACES = 8;
const DIRECTIONS = ["north", "east", "south", "west"];
const WAY_NAMES = new Map([["back", "Way back"], ["on", "Way on"], ["side", "Side way"],
  ["branch", "Branch"], ["rejoin", "Branch that ends here"]]);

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

// Each mark is on `here`, unless it has a `level` of its own.
function placeLinks(marks, here) {
  const linkTo = ({ level = here, holder, x, y }, i) => [
    i > 0 && ",",
    level === here ? " at " : " on ",
    html("a", { href: levelLink(level, { x, y }) }, level === here ? `${x},${y}` : levelLabel(level).toLowerCase()),
    holder && ` (${holder.role === "monster" ? "carried by" : "in"} ${holder.name})`,
  ];
  return folded(marks, MOST_PLACES, linkTo);
}

function describePartners(tie, level, drawing) {
  const [, partner] = nounsOf(tie);
  const marks = tie.parted
    ? CHAINS.get(level.chain).levels.flatMap((other) => other.lettered.map((mark) => ({ ...mark, level: other })))
    : drawing.marks;
  const partners = marks.filter((mark) => mark.label === tie.label && mark.key !== tie.key && !mark.repeats);
  return partners.length
    ? [partner, placeLinks(partners, level)] : html("span", { class: "alarm" }, `no ${partner} in this chain`);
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

function describeTarget(exit, level) {
  const target = levelAt(exit.to);
  return [
    WAY_NAMES.has(exit.way) && `${WAY_NAMES.get(exit.way).toLowerCase()}, `,
    "to ",
    target ? html("a", { href: exitLink(exit) }, labelFrom(level, target).replace(/^Level/, "level")) : exit.to,
  ];
}

function listOfFacts(facts) {
  return html("span", { class: "faint" }, facts.filter(Boolean).map((fact, i) => [i > 0 && ", ", fact]));
}

function describeThing(thing, level, drawing, most) {
  const verb = thing.role === "monster" ? "carries" : "holds";
  const facts = [
    thing.hidden ? "hidden door" : thing.role !== "item" && !thing.name.includes(thing.role) && thing.role,
    thing.direction && `only going ${thing.direction}`,
    thing.level && `level ${thing.level}`,
    thing.experience && `${formatNumber(thing.experience)} ${THREAT}`,
    thing.draws && `${counted(thing.draws, "draw")} from ${thing.list}`,
    thing.to && describeTarget(thing, level),
    thing.tie && describePartners(thing.tie, level, drawing),
    thing.holds?.length > 1 && `${verb} ${counted(thing.holds.length, "thing")}:`,
    thing.holds?.length === 1 && thing.role !== "item" && `${verb}:`,
  ];
  return html("li", {},
    thing.tie && badge(thing.tie),
    html("b", {}, thing.count && `${formatNumber(thing.count)} \u00d7 `, thing.name),
    " ",
    listOfFacts(facts),
    thing.message && html("q", {}, thing.message.trim()),
    thing.holds && describeThings(thing.holds, level, drawing, most));
}

// Whether it is, or holds, a trap, a key or a lock.
function isVital(thing) {
  return thing.role === "trap" || Boolean(thing.tie) || (thing.holds || []).some(isVital);
}

// No list has more than `most` things, but for the vital ones, which come first and are never left out.
function describeThings(things, level, drawing, most = Infinity) {
  const vital = things.filter(isVital);
  const listed = vital.concat(things.filter((thing) => !isVital(thing))).slice(0, Math.max(most, vital.length));
  return html("ul", {},
    listed.map((thing) => describeThing(thing, level, drawing, most)),
    things.length > listed.length &&
      html("li", { class: "faint" }, `and ${things.length - listed.length} more: click to list them`));
}

// The square itself, without its things.
function describeSquare(drawing, square) {
  const index = square.y * drawing.width + square.x;
  const isWall = drawing.walls[index] !== NO_TILE;
  const tile = isWall ? drawing.walls[index] : groundTile(drawing, index);
  const step = drawing.route.findIndex(([x, y]) => x === square.x && y === square.y);
  const room = drawing.rooms.find(({ left, top, right, bottom }) =>
    square.x >= left && square.x <= right && square.y >= top && square.y <= bottom);
  return html("div", {}, html("b", {}, `${square.x},${square.y}`), " ", listOfFacts([
    room && `room ${room.name}${["", room.name].includes(room.purpose) ? "" : ` (${room.purpose})`}`,
    tile === NO_TILE ? "no floor" : `${isWall ? "wall" : "floor"} ${sheetOf(tile).subject}`,
    drawing.relief && !isWall && `height ${drawing.relief.heights[index] / 100} m`,
    drawing.relief && drawing.relief.climbs[index] && `climbs ${DIRECTIONS[drawing.relief.climbs[index] - 1]}`,
    step > 0 && `step ${step} of ${drawing.route.length - 1}`,
  ]));
}
