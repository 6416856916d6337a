// A level's map as elements: the canvas, and the links that lie over its exits and their badges.
/* global PACK, Camera, clamp, exitLink, html, paint, place, thingsAt */
/* exported Stage */
"use strict";

const MARGIN = 18; // leaves room for the badges of the top row

function holdsPoint({ left, top, width, height }, { x, y }) {
  return x >= left && y >= top && x < left + width && y < top + height;
}

// Its methods take and give the page's pixels. The camera has the canvas's, `ratio` to each of those.
class Stage {
  constructor(level, drawing, layers) {
    Object.assign(this, { drawing, layers, camera: new Camera(drawing), ratio: 1, badges: [] });
    this.canvas = html("canvas", {
      id: "map",
      tabindex: 0,
      role: "application",
      "aria-label": `Map of ${level.name}`,
      "aria-describedby": "help",
    });
    // The keyboard has these in the list of exits, and by Enter on the map.
    const linkTo = (exit, kind) =>
      html("a", { class: kind, href: exitLink(exit), tabindex: -1, "aria-label": `Exit to ${exit.to}` });
    this.exitLinks = drawing.things.filter(exitLink).map((exit) => [exit, linkTo(exit, "exit")]);
    this.badgeLinks = drawing.ways.filter((way) => this.exitAt(way))
      .map((way) => [way, linkTo(this.exitAt(way), `way ${way.label}`)]);
    this.element = html("div", { class: "stage" }, this.canvas,
      this.badgeLinks.concat(this.exitLinks).map(([, link]) => link));
    this.element.style.setProperty("--shape", drawing.width / drawing.height);
  }

  // Undefined unless one there leads to a level of the report.
  exitAt(square) {
    return thingsAt(this.drawing, square).find(exitLink);
  }

  // Once it is in the page, and whenever its size changes.
  resize() {
    this.ratio = window.devicePixelRatio;
    const { x: width, y: height } = this.toCanvas({ x: this.element.clientWidth, y: this.element.clientHeight });
    Object.assign(this.canvas, { width: Math.round(width), height: Math.round(height) });
    this.camera.resize(this.canvas.width, this.canvas.height, MARGIN * this.ratio,
      2 * PACK.tileSide * Math.ceil(this.ratio));
  }

  repaint() {
    const view = this.camera.view();
    const badgeHeight = clamp(view.side * 0.75, 14 * this.ratio, 22 * this.ratio);
    this.badges = paint(this.canvas, this.drawing, view, this.layers, badgeHeight).map(({ mark, area }) =>
      ({ mark, area: this.toPage({ ...area, left: view.left + area.left, top: view.top + area.top }) }));
    this.exitLinks.forEach(([exit, link]) => place(link, this.areaOf(exit)));
    for (const [way, link] of this.badgeLinks) {
      place(link, this.badges.find(({ mark }) => mark === way)?.area || { width: 0, height: 0 });
    }
    this.element.classList.toggle("zoomed", !this.camera.isFitted());
  }

  toCanvas({ x, y }) {
    return { x: x * this.ratio, y: y * this.ratio };
  }

  toPage(area) {
    return Object.fromEntries(Object.entries(area).map(([name, length]) => [name, length / this.ratio]));
  }

  areaOf(square) {
    return this.toPage(this.camera.areaOf(square));
  }

  // A badge stands for the square that it marks. Null beside the map.
  squareAt(point) {
    const badge = this.badges.find(({ area }) => holdsPoint(area, point));
    return badge ? { x: badge.mark.x, y: badge.mark.y } : this.camera.squareAt(this.toCanvas(point));
  }
}
