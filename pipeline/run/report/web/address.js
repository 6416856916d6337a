// The hash of the page's URL. It names a page and holds all that the reader chose there, so that
// Back, a reload and a copied address all give the page as it was.
/* exported chainLink, levelLink, currentQuery, squareIn, noteInAddress */
"use strict";

// Slashes and commas are left as they are, for the sake of whoever reads the address.
function hashOf(query) {
  return `#${String(new URLSearchParams(query)).replace(/%2F/g, "/").replace(/%2C/g, ",")}`;
}

function chainLink(chain) {
  return hashOf({ chain: chain.name });
}

// `square`, which may be left out, is the one to pin.
function levelLink(level, square) {
  return hashOf(square ? { level: level.path, at: `${square.x},${square.y}` } : { level: level.path });
}

function currentQuery() {
  return new URLSearchParams(location.hash.slice(1));
}

// Null if the query names none.
function squareIn(query) {
  const at = /^(\d+),(\d+)$/.exec(query.get("at"));
  return at && { x: Number(at[1]), y: Number(at[2]) };
}

// Changes the address without adding a step for Back. An empty value takes its name out.
function noteInAddress(changes) {
  const query = currentQuery();
  for (const [name, value] of Object.entries(changes)) {
    query[value ? "set" : "delete"](name, value);
  }
  if (String(query) !== String(currentQuery())) {
    history.replaceState(null, "", hashOf(query));
    window.dispatchEvent(new Event("addressnoted"));
  }
}
