// Makes elements. Text only ever goes in as text nodes and attributes, so it never becomes markup.
/* exported html, svg, formatNumber, counted, wordsOf, wrappable, place */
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
    if (child !== null && child !== false && child !== "") {
      element.append(child);
    }
  }
  return element;
}

// An attribute whose value is a function is a listener. What is null or false is left out.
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
