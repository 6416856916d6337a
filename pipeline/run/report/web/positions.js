// Where the reader was on each page when they left it: its address, how far it and its boxes were
// scrolled, and which link had the focus.
/* global recall, remember */
/* exported notePosition, storePositions, lastAddressOf, resumePosition */
"use strict";

const positions = new Map(recall("positions"));

// The same for all the addresses of one page.
function pageKey(hash) {
  const query = new URLSearchParams(hash.slice(1));
  return JSON.stringify([query.get("level"), query.get("chain")]);
}

function scrollingBoxes() {
  return [document.scrollingElement, ...document.querySelectorAll(".scrolls")];
}

function notePosition(hash) {
  positions.set(pageKey(hash), {
    hash,
    scrolls: scrollingBoxes().map((box) => [box.scrollLeft, box.scrollTop]),
    link: Array.from(document.querySelectorAll("main a")).indexOf(document.activeElement),
  });
}

function storePositions() {
  remember("positions", Array.from(positions));
}

// With the search and the order that the page was left with.
function lastAddressOf(hash) {
  return positions.get(pageKey(hash))?.hash || hash;
}

// A page that was not left with this address starts from the top.
function resumePosition(hash) {
  const known = positions.get(pageKey(hash));
  const { scrolls, link } = known?.hash === hash ? known : { scrolls: [], link: -1 };
  (document.querySelectorAll("main a")[link] || document.querySelector("h1")).focus({ preventScroll: true });
  scrollingBoxes().forEach((box, i) => box.scrollTo(...(scrolls[i] || [0, 0])));
}
