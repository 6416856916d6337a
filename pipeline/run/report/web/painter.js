// Paints a drawing on a canvas, with its layers of marks. A view is the pixels to a square (`side`)
// and where the map's top left corner is (`left`, `top`), all in the canvas's own pixels.
/* global OUTLINE, SMALLEST_TILE, colorOf, paintBadges, paintGround, paintRelief, paintThings, strokeOutlined */
/* exported LAYERS, isShown, paint */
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
const HIDDEN_COLOR = "#ff4df0";
const ONE_WAY_COLOR = "#3dffb0";
const ROOM_COLOR = "#e8e4d8";
const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

// `layers` is the Set of those that are switched on.
function isShown(thing, layers) {
  return !LAYER_OF_ROLE[thing.role] || layers.has(LAYER_OF_ROLE[thing.role]);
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

// Returns the badges, with areas that count from the map's corner. A `badgeHeight` of 0 gives none.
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
  paintWires(context, badgeHeight && layers.has("keys") ? drawing.marks : [], side);
  paintRoute(context, layers.has("route") ? drawing.route : [], side);
  if (badgeHeight && layers.has("rooms") && side >= SMALLEST_TILE) {
    drawing.rooms.forEach((room) => paintRoomName(context, room, side, badgeHeight));
  }
  things.filter((thing) => badgeHeight && STEPS[thing.direction])
    .forEach((square) => paintArrow(context, square, side));
  things.filter((thing) => thing.hidden && layers.has("hidden"))
    .forEach((door) => paintRing(context, door, side, HIDDEN_COLOR, true));
  marked.forEach((mark) => paintRing(context, mark, side, colorOf(mark), false));
  const chests = things.filter((thing) => thing.role === "chest");
  return badgeHeight ? paintBadges(context, marked, chests, side, badgeHeight) : [];
}
