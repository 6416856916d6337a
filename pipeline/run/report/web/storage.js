// What the tab keeps over a reload. A browser may deny a page its storage, and then it just forgets.
/* exported recall, remember */
"use strict";

function withStorage(name, use) {
  try {
    return use(sessionStorage, `${name} ${location.pathname}`);
  } catch {
    return null;
  }
}

// Null if nothing is kept under the name.
function recall(name) {
  return withStorage(name, (storage, key) => JSON.parse(storage.getItem(key)));
}

function remember(name, value) {
  withStorage(name, (storage, key) => storage.setItem(key, JSON.stringify(value)));
}
