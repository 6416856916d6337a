// What the reader can do with a level's map: zoom, pan, and pin a square, by pointer or by keyboard.
/* global Pin, Stage, Tip, clamp, currentQuery, exitLink, followGestures, isShown, leastBy, noteInAddress, thingsAt */
/* exported Viewer, ZOOM_STEP */
"use strict";

const ARROWS = new Map([["ArrowLeft", [-1, 0]], ["ArrowRight", [1, 0]], ["ArrowUp", [0, -1]], ["ArrowDown", [0, 1]]]);
const LONG_STEP = 10;
const ZOOM_STEP = 1.5;
const FINGER_REACH = 14; // in the page's pixels
const SCENERY = ["floor", "wall", "decor", "terrain", "bridge"];

class Viewer {
  constructor(level, drawing, layers) {
    this.path = level.path;
    this.stage = new Stage(level, drawing, layers);
    this.camera = this.stage.camera;
    this.pin = new Pin(level, this.stage, () => this.choose(null));
    this.tip = new Tip(level, this.stage);
    this.cursor = drawing.ways[0] || { x: 0, y: 0 }; // where the keys go on from, even with no pin
    this.zoomsOnPin = false; // until the reader moves the map to look at something else
    this.stage.canvas.addEventListener("keydown", (event) => this.takeKey(event));
    // Browsers refuse to change the address as often as a held key repeats.
    this.stage.canvas.addEventListener("keyup", () => this.notePin());
    followGestures(this.stage.element, {
      hover: (point) => this.hover(point && this.stage.squareAt(point)),
      tap: (point, isFinger) => this.choose(isFinger ? this.squareUnderFinger(point) : this.stage.squareAt(point)),
      move: (from, to, factor) => this.move(from, to, factor),
    });
  }

  resize() {
    this.stage.resize();
    this.repaint();
  }

  repaint() {
    this.stage.repaint();
    this.pin.follow();
    this.tip.show(null);
  }

  move(from, to, factor) {
    this.zoomsOnPin = false;
    this.camera.move(this.stage.toCanvas(from), this.stage.toCanvas(to), factor);
    this.repaint();
  }

  // A factor of 0 fits the whole map.
  zoom(factor) {
    if (this.zoomsOnPin) {
      this.camera.centreOn(this.pin.square, factor);
    } else {
      this.camera.look(this.camera.middle, this.camera.side * factor);
    }
    this.repaint();
  }

  hover(square) {
    this.tip.show(this.pin.isOn(square) ? null : square);
  }

  // `square` may be null, here and in the next two.
  setPin(square) {
    this.cursor = square || this.cursor;
    this.zoomsOnPin = Boolean(square);
    this.pin.set(square);
    this.tip.show(null);
  }

  // The reader's own choice.
  choose(square) {
    this.setPin(square);
    this.notePin();
  }

  // The choice of a link.
  reveal(square) {
    this.setPin(square && this.camera.isOnMap(square) ? square : null);
    if (this.pin.square) {
      this.zoom(1);
      this.pin.flash();
      this.stage.element.scrollIntoView({ block: "nearest" });
    }
    this.stage.canvas.focus({ preventScroll: true });
  }

  notePin() {
    const { square } = this.pin;
    if (currentQuery().get("level") === this.path) { // a key may just have led to another page
      noteInAddress({ at: square && `${square.x},${square.y}` });
    }
  }

  notableThings() {
    return this.stage.drawing.things.filter((thing) => !SCENERY.includes(thing.role) &&
      isShown(thing, this.stage.layers));
  }

  // A finger is wider than a small square, so a near miss of a thing counts as a hit.
  squareUnderFinger(point) {
    const square = this.stage.squareAt(point);
    const things = this.notableThings();
    const missOf = (thing) => {
      const { left, top, width } = this.stage.areaOf(thing);
      return Math.hypot(left + width / 2 - point.x, top + width / 2 - point.y);
    };
    const isHit = square && thingsAt(this.stage.drawing, square).some((thing) => things.includes(thing));
    const nearest = leastBy(things, missOf);
    return !isHit && nearest && missOf(nearest) < FINGER_REACH ? { x: nearest.x, y: nearest.y } : square;
  }

  // Pans if that is needed to keep the square in sight.
  walkTo({ x, y }) {
    const { width, height } = this.stage.drawing;
    this.setPin({ x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) });
    if (!this.camera.sees(this.cursor)) {
      this.zoom(1);
    }
  }

  // To the next square in reading order, or the one before, that has more than scenery on it.
  jump(direction) {
    const { width, height } = this.stage.drawing;
    const indexOf = ({ x, y }) => y * width + x;
    const size = width * height;
    const stepsTo = (thing) => ((indexOf(thing) - indexOf(this.cursor)) * direction + size - 1) % size;
    this.walkTo(leastBy(this.notableThings(), stepsTo) || this.cursor);
  }

  followExit() {
    const exit = this.stage.exitAt(this.cursor);
    if (exit) {
      location.hash = exitLink(exit);
    }
  }

  takeKey(event) {
    const [across, down] = ARROWS.get(event.key) || [0, 0];
    const step = event.shiftKey ? LONG_STEP : 1;
    const walk = () => this.walkTo({ x: this.cursor.x + across * step, y: this.cursor.y + down * step });
    const action = ARROWS.has(event.key) ? walk : new Map([
      ["Enter", () => this.followExit()],
      ["Escape", () => this.setPin(null)],
      ["n", () => this.jump(1)],
      ["p", () => this.jump(-1)],
      ["=", () => this.zoom(ZOOM_STEP)], // the plus key, without Shift
    ]).get(event.key);
    if (action && !event.ctrlKey && !event.altKey && !event.metaKey) {
      event.preventDefault();
      action();
    }
  }
}
