// Makes elements. Text only ever goes in as text nodes and attributes, so it never becomes markup.
/* exported html, svg, formatNumber, counted, wordsOf, wrappable, place, clamp, leastBy, folded */
"use strict";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== null && value !== false) {
      element.setAttribute(name, value);
    }
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) {
      element.append(child);
    }
  }
  return element;
}

// An attribute whose value is a function is a listener. What is null or false is left out, and so
// is a child that is undefined.
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const formatNumber = new Intl.NumberFormat("en").format;

function counted(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

// "Dead ends" for "dead_ends".
function wordsOf(name) {
  return name[0].toUpperCase() + name.slice(1).replace(/_/g, " ");
}

// A path that can wrap before each slash.
function wrappable(path) {
  return path.split(/(?=\/)/).map((part) => [html("wbr"), part]);
}

// Sets left, top, width or height, in pixels.
function place(element, lengths) {
  for (const [name, length] of Object.entries(lengths)) {
    element.style[name] = `${length}px`;
  }
}

// The first `most` of the items, and then a button that gives way to the rest. `wrap` gives that
// button the element that it needs to stand among them.
function folded(items, most, render, wrap = (button) => button) {
  const rest = items.slice(most);
  const unfold = () => {
    const added = html("div", {}, rest.map(render));
    const link = added.querySelector("a");
    more.replaceWith(...added.childNodes);
    link?.focus();
  };
  const more = wrap(html("button", { class: "more", click: unfold }, `and ${formatNumber(rest.length)} more`));
  return [items.slice(0, most).map(render), rest.length > 0 && more];
}

function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

// The first of them if several tie, and undefined if there are none.
function leastBy(items, measure) {
  return items.reduce((best, item) => (measure(item) < measure(best) ? item : best), items[0]);
}
