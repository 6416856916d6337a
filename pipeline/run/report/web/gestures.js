// Turns what a mouse, a wheel and fingers do on an element into hovering, tapping and moving.
/* exported followGestures */
"use strict";

const TAP_SLACK = 6; // how far a pointer may slip in a tap, in the page's pixels
const WHEEL_DOUBLING = 140; // how far the wheel turns to double the zoom
const LONGEST_TURN = 50; // a mouse's notch counts for no more, while a touchpad sends many small turns

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

// The middle of one or two pointers, and how far apart they are.
function spanOf(pointers) {
  const [first, second = first] = pointers.values();
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread: distance(first, second) };
}

// Points are in the page's pixels, from the element's corner. A tap on a link is left to the link.
//   hover(point)             with null when the mouse leaves, or starts to drag
//   tap(point, isFinger)
//   move(from, to, factor)   a drag, a pinch, or a zoom about one point
function followGestures(element, { hover, tap, move }) {
  const pointers = new Map(); // those that are down, by their id
  let isMoving = false;
  const pointOf = (event) => {
    const bounds = element.getBoundingClientRect();
    return { x: event.clientX - bounds.left, y: event.clientY - bounds.top };
  };
  const drag = (event) => {
    const from = spanOf(pointers);
    isMoving = isMoving || distance(from, pointOf(event)) > TAP_SLACK;
    if (isMoving) {
      element.setPointerCapture(event.pointerId);
      const to = spanOf(pointers.set(event.pointerId, pointOf(event)));
      hover(null);
      move(from, to, from.spread && to.spread ? to.spread / from.spread : 1);
    }
  };
  const listeners = {
    pointerdown(event) {
      if (event.isPrimary) {
        pointers.clear(); // a button may have been released outside the window
      }
      if (event.button === 0) {
        isMoving = pointers.set(event.pointerId, pointOf(event)).size > 1;
      }
    },
    pointermove(event) {
      if (pointers.has(event.pointerId) && event.buttons) {
        drag(event);
      } else if (event.pointerType !== "touch") {
        hover(pointOf(event));
      }
    },
    pointerup(event) {
      if (pointers.delete(event.pointerId) && !isMoving && !event.target.closest("a")) {
        tap(pointOf(event), event.pointerType === "touch");
      }
    },
    pointercancel: (event) => pointers.delete(event.pointerId),
    pointerleave: () => hover(null),
    dblclick: (event) => move(pointOf(event), pointOf(event), 2),
    dragstart: (event) => event.preventDefault(), // of a link, which would end the drag of the map
    // With Ctrl only, which a touchpad's pinch also gives, so that the page still scrolls.
    wheel(event) {
      if (event.ctrlKey) {
        event.preventDefault();
        const turn = Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), LONGEST_TURN);
        move(pointOf(event), pointOf(event), 2 ** (-turn / WHEEL_DOUBLING));
      }
    },
  };
  Object.entries(listeners).forEach(([type, listener]) => element.addEventListener(type, listener));
}
