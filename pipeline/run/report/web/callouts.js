// What points out a square of the stage: a tip that follows the mouse, and a pin that stays.
/* global describeSquare, describeThings, html, isShown, place, thingsAt */
/* exported Tip, Pin */
"use strict";

const MOST_IN_A_TIP = 8;
const TIP_GAP = 12;
const SMALLEST_FRAME = 12; // so that it can be found on a map of tiny squares

function placeFrame(frame, { left, top, width }) {
  const side = Math.max(width, SMALLEST_FRAME);
  place(frame, { left: left + (width - side) / 2, top: top + (width - side) / 2, width: side, height: side });
}

// It lets the mouse through, so it is short, and keeps to the layers that are on.
class Tip {
  constructor(level, stage) {
    Object.assign(this, { level, stage });
    this.frame = html("div", { class: "frame", hidden: "" });
    this.card = html("div", { id: "tip", class: "details card", hidden: "" });
    stage.element.append(this.frame, this.card);
  }

  // Null hides it.
  show(square) {
    this.frame.hidden = this.card.hidden = !square;
    if (!square) {
      return;
    }
    const { drawing, layers, element } = this.stage;
    const things = thingsAt(drawing, square).filter((thing) => isShown(thing, layers));
    this.card.replaceChildren(describeSquare(drawing, square),
      describeThings(things, this.level, drawing, MOST_IN_A_TIP));
    const area = this.stage.areaOf(square);
    const beside = (start, length, room) => (start + area.width + TIP_GAP + length <= room
      ? start + area.width + TIP_GAP : Math.max(0, start - TIP_GAP - length));
    placeFrame(this.frame, area);
    place(this.card, {
      left: beside(area.left, this.card.offsetWidth, element.clientWidth),
      top: beside(area.top, this.card.offsetHeight, element.clientHeight),
    });
  }
}

// Its `card`, which the caller puts in the page, lists all that is on the square.
class Pin {
  constructor(level, stage, close) {
    Object.assign(this, { level, stage, square: null });
    this.frame = html("div", { id: "pin", class: "frame", hidden: "" });
    this.text = html("div", { id: "details", role: "status" });
    this.card = html("section", { class: "pinned details card", "aria-label": "The pinned square", hidden: "" },
      html("button", { class: "close", "aria-label": "Unpin the square", click: close }, "\u00d7"), this.text);
    stage.element.append(this.frame);
  }

  // Null takes it away.
  set(square) {
    const { drawing } = this.stage;
    this.square = square;
    this.frame.hidden = this.card.hidden = !square;
    this.text.replaceChildren(...(square
      ? [describeSquare(drawing, square), describeThings(thingsAt(drawing, square), this.level, drawing)] : []));
    this.card.scrollTop = 0;
    this.follow();
  }

  isOn(square) {
    return this.square?.x === square?.x && this.square?.y === square?.y;
  }

  // After the map has moved.
  follow() {
    if (this.square) {
      placeFrame(this.frame, this.stage.areaOf(this.square));
    }
  }

  // Draws the eye, even if the pin has not moved.
  flash() {
    if (!matchMedia("(prefers-reduced-motion)").matches) {
      this.frame.animate({ scale: [4, 1] }, { duration: 350, easing: "ease-out" });
    }
  }
}
