// A level's map on the page: zooming, panning, the cursor with its details, and exits as links.
/* global PACK, html, place, paint, fittedView, isShown, describeSquare, exitLink, thingsAt */
/* exported Viewer */
"use strict";

const ARROWS = new Map([["ArrowLeft", [-1, 0]], ["ArrowRight", [1, 0]], ["ArrowUp", [0, -1]], ["ArrowDown", [0, 1]]]);
const LONG_STEP = 10;
const ZOOM_STEP = 1.5;
const MARGIN = 18; // leaves room for the badges of the top row

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

// Its lengths are in the canvas's pixels, of which `ratio` make one of the page's.
class Viewer {
  constructor(level, drawing, layers) {
    Object.assign(this, { level, drawing, layers, ratio: 1, view: null, drag: null });
    const { x, y } = drawing.ways[0] || { x: 0, y: 0 };
    this.cursor = { x, y };
    this.showsCursor = false;
    this.canvas = html("canvas", {
      id: "map",
      tabindex: 0,
      role: "application",
      "aria-label": `Map of ${level.name}`,
      "aria-describedby": "help",
      keydown: (event) => this.takeKey(event),
      focus: () => this.noteFocus(this.canvas.matches(":focus-visible")),
      blur: () => this.noteFocus(false),
      pointerdown: (event) => this.startDrag(event),
      lostpointercapture: () => { this.drag = null; },
      dblclick: (event) => this.zoom(ZOOM_STEP, this.pointOf(event)),
    });
    // The keyboard has these in the list of exits, and by Enter on the map.
    this.links = drawing.things.filter(exitLink).map((exit) => ({
      exit,
      element: html("a", { href: exitLink(exit), tabindex: -1, "aria-label": `Exit to ${exit.to}` }),
    }));
    this.frame = html("div", { class: "cursor", hidden: "" });
    this.details = html("div", { id: "details", class: "details card", role: "status" });
    this.element = html("div", {
      class: "stage",
      pointermove: (event) => this.followPointer(event),
      pointerleave: () => this.showCursor(this.element.classList.contains("focused")),
      wheel: (event) => this.takeWheel(event),
    }, this.canvas, this.links.map((link) => link.element), this.frame, this.details);
  }

  // Once it is in the page, and whenever its size changes.
  resize() {
    this.ratio = window.devicePixelRatio;
    const width = Math.round(this.element.clientWidth * this.ratio);
    const height = Math.round(this.element.clientHeight * this.ratio);
    if (this.view && width === this.canvas.width && height === this.canvas.height) {
      return;
    }
    const wasFitted = !this.view || this.view.side === this.fitted.side;
    Object.assign(this.canvas, { width, height });
    const margins = 2 * MARGIN * this.ratio;
    this.largestSide = 2 * PACK.tileSide * Math.ceil(this.ratio);
    this.fitted = fittedView(this.drawing, width - margins, height - margins, this.largestSide);
    this.setView(wasFitted ? this.fitted : this.view);
  }

  // Keeps the map in sight: in the middle where it fits, and else with no gap beside it.
  setView({ side, left, top }) {
    const margin = MARGIN * this.ratio;
    const bound = (start, length, room) => Math.round(length + 2 * margin <= room
      ? (room - length) / 2 : clamp(start, room - length - margin, margin));
    this.view = {
      side,
      left: bound(left, this.drawing.width * side, this.canvas.width),
      top: bound(top, this.drawing.height * side, this.canvas.height),
    };
    this.repaint();
  }

  repaint() {
    const badgeHeight = clamp(this.view.side * 0.75, 14 * this.ratio, 22 * this.ratio);
    paint(this.canvas, this.drawing, this.view, this.layers, badgeHeight);
    this.links.forEach(({ exit, element }) => place(element, this.areaOf(exit)));
    this.showCursor(this.showsCursor);
  }

  centreOf({ x, y }) {
    const { side, left, top } = this.view;
    return { x: left + (x + 0.5) * side, y: top + (y + 0.5) * side };
  }

  // In the page's pixels.
  areaOf(square) {
    const centre = this.centreOf(square);
    const side = this.view.side / this.ratio;
    return { left: centre.x / this.ratio - side / 2, top: centre.y / this.ratio - side / 2, width: side, height: side };
  }

  pointOf(event) {
    const bounds = this.canvas.getBoundingClientRect();
    return { x: (event.clientX - bounds.left) * this.ratio, y: (event.clientY - bounds.top) * this.ratio };
  }

  // The point `fixed` stays where it is. A factor of 0 fits the whole map.
  zoom(factor, fixed = this.centreOf(this.cursor)) {
    const { side, left, top } = this.view;
    const rounded = (factor > 1 ? Math.ceil : Math.floor)(side * factor);
    const next = clamp(rounded, this.fitted.side, this.largestSide);
    this.setView({
      side: next,
      left: fixed.x - ((fixed.x - left) * next) / side,
      top: fixed.y - ((fixed.y - top) * next) / side,
    });
  }

  showCursor(shown) {
    this.showsCursor = shown;
    this.frame.hidden = !shown;
    this.details.replaceChildren(...(shown ? describeSquare(this.level, this.drawing, this.cursor, this.layers) : []));
    const area = this.areaOf(this.cursor);
    const gap = 12;
    const { clientWidth, clientHeight } = this.element;
    const { offsetWidth, offsetHeight } = this.details;
    const beside = (start, length, room) => (start + area.width + gap + length <= room
      ? start + area.width + gap : Math.max(0, start - gap - length));
    place(this.frame, area);
    place(this.details, {
      left: beside(area.left, offsetWidth, clientWidth),
      top: beside(area.top, offsetHeight, clientHeight),
    });
  }

  // Pans if that is needed to keep the cursor in sight.
  moveCursor({ x, y }) {
    this.cursor = { x: clamp(x, 0, this.drawing.width - 1), y: clamp(y, 0, this.drawing.height - 1) };
    const { side, left, top } = this.view;
    const centre = this.centreOf(this.cursor);
    const shift = (at, room) => (at < side / 2 || at > room - side / 2 ? room / 2 - at : 0);
    const across = shift(centre.x, this.canvas.width);
    const down = shift(centre.y, this.canvas.height);
    if (across || down) {
      this.setView({ side, left: left + across, top: top + down });
    }
    this.showCursor(true);
  }

  // To the next square in reading order, or the one before, that has more than scenery on it.
  jump(direction) {
    const { width, height, things } = this.drawing;
    const indexOf = ({ x, y }) => y * width + x;
    const size = width * height;
    const distance = (thing) => ((indexOf(thing) - indexOf(this.cursor)) * direction + size - 1) % size;
    const notable = things.filter((thing) => !["floor", "wall", "decor"].includes(thing.role) &&
      isShown(thing, this.layers));
    if (notable.length) {
      this.moveCursor(notable.reduce((best, thing) => (distance(thing) < distance(best) ? thing : best)));
    }
  }

  followExit() {
    const link = thingsAt(this.drawing, this.cursor).map(exitLink).find(Boolean);
    if (link) {
      location.hash = link;
    }
  }

  takeKey(event) {
    const [across, down] = ARROWS.get(event.key) || [0, 0];
    const step = event.shiftKey ? LONG_STEP : 1;
    const move = () => this.moveCursor({ x: this.cursor.x + across * step, y: this.cursor.y + down * step });
    const action = ARROWS.has(event.key) ? move : new Map([
      ["Enter", () => this.followExit()],
      ["Escape", () => this.showCursor(false)],
      ["n", () => this.jump(1)],
      ["p", () => this.jump(-1)],
      ["+", () => this.zoom(ZOOM_STEP)],
      ["=", () => this.zoom(ZOOM_STEP)],
      ["-", () => this.zoom(1 / ZOOM_STEP)],
      ["0", () => this.zoom(0)],
    ]).get(event.key);
    if (action && !event.ctrlKey && !event.altKey && !event.metaKey) {
      event.preventDefault();
      this.element.classList.add("focused");
      action();
    }
  }

  // With Ctrl only, which a pinch also gives, so that the page still scrolls.
  takeWheel(event) {
    if (event.ctrlKey) {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.1 : 0.9, this.pointOf(event));
    }
  }

  noteFocus(byKeyboard) {
    this.element.classList.toggle("focused", byKeyboard);
    this.showCursor(byKeyboard);
  }

  startDrag(event) {
    this.followPointer(event);
    this.canvas.setPointerCapture(event.pointerId);
    this.drag = { from: this.pointOf(event), view: this.view };
  }

  followPointer(event) {
    const point = this.pointOf(event);
    if (this.drag) {
      const { from, view } = this.drag;
      this.setView({ side: view.side, left: view.left + point.x - from.x, top: view.top + point.y - from.y });
      return;
    }
    const { side, left, top } = this.view;
    const x = Math.floor((point.x - left) / side);
    const y = Math.floor((point.y - top) / side);
    const isOnMap = x >= 0 && y >= 0 && x < this.drawing.width && y < this.drawing.height;
    this.cursor = isOnMap ? { x, y } : this.cursor;
    this.showCursor(isOnMap);
  }
}
