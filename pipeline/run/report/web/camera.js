// Which part of a map is in sight: the point in the middle, in squares, and the pixels to a square.
/* global SMALLEST_TILE, clamp */
/* exported Camera */
"use strict";

const LARGEST_ZOOM = 2; // times the largest side that a fitted map may have

class Camera {
  constructor({ width, height }) {
    this.map = { width, height };
    this.side = 0;
    this.fittedSide = 0;
  }

  // A fitted map keeps `margin` free all round, and its squares are at most `largestFit` wide.
  resize(width, height, margin, largestFit) {
    const wasFitted = this.isFitted();
    const exact = Math.min((width - 2 * margin) / this.map.width, (height - 2 * margin) / this.map.height, largestFit);
    Object.assign(this, { width, height, fittedSide: Math.max(exact, 0.01), largestSide: LARGEST_ZOOM * largestFit });
    this.look(this.middle, wasFitted ? 0 : this.side);
    return this;
  }

  isFitted() {
    return this.side <= this.fittedSide;
  }

  // Any square can come to the middle, unless the whole map is in sight.
  look(point, side = this.side) {
    const { width, height } = this.map;
    this.side = clamp(side, this.fittedSide, this.largestSide);
    this.middle = this.isFitted()
      ? { x: width / 2, y: height / 2 } : { x: clamp(point.x, 0, width), y: clamp(point.y, 0, height) };
  }

  centreOn({ x, y }, factor = 1) {
    this.look({ x: x + 0.5, y: y + 0.5 }, this.side * factor);
  }

  // Zooms by `factor`, and brings what was at the pixel `from` to the pixel `to`.
  move(from, to, factor = 1) {
    const side = clamp(this.side * factor, this.fittedSide, this.largestSide);
    const along = (axis, room) =>
      this.middle[axis] + (from[axis] - room / 2) / this.side - (to[axis] - room / 2) / side;
    this.look({ x: along("x", this.width), y: along("y", this.height) }, side);
  }

  // For paint(). Tiles need whole pixels, or seams would show between them.
  view() {
    const side = this.side >= SMALLEST_TILE ? Math.floor(this.side) : this.side;
    return {
      side,
      left: Math.round(this.width / 2 - this.middle.x * side),
      top: Math.round(this.height / 2 - this.middle.y * side),
    };
  }

  areaOf({ x, y }) {
    const { side, left, top } = this.view();
    return { left: left + x * side, top: top + y * side, width: side, height: side };
  }

  // Null beside the map.
  squareAt(pixel) {
    const { side, left, top } = this.view();
    const square = { x: Math.floor((pixel.x - left) / side), y: Math.floor((pixel.y - top) / side) };
    return this.isOnMap(square) ? square : null;
  }

  isOnMap({ x, y }) {
    return x >= 0 && y >= 0 && x < this.map.width && y < this.map.height;
  }

  sees(square) {
    const { left, top, width, height } = this.areaOf(square);
    return left >= 0 && top >= 0 && left + width <= this.width && top + height <= this.height;
  }
}
