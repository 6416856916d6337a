// Shows the page that the URL's hash names, so that links and the browser's history just work.
/* global PACK, CHAINS, chainPage, currentQuery, html, lastAddressOf, levelAt, levelPage, notePosition, overviewPage,
   recall, remember, resumePosition, storePositions */
"use strict";

// A page has a `title`, a `trail` of [text, link] and an `element`. It may have `enter` and `leave`.
let shownPage = null;
let shownHash = ""; // the address has already moved on when a page is left
let navigations = 0;

function missingPage(what) {
  return {
    title: "Not found",
    trail: [["Not found"]],
    element: html("div", {}, html("h1", { tabindex: -1 }, "Not found"), html("p", {}, `This report has no ${what}.`)),
  };
}

function pageFor(query) {
  const path = query.get("level");
  const name = query.get("chain");
  if (path !== null) {
    if (shownPage?.level?.path === path) {
      return shownPage; // only the pin moves, and the zoom stays
    }
    return levelAt(path) ? levelPage(levelAt(path)) : missingPage(`level ${path}`);
  }
  if (name !== null) {
    return CHAINS.has(name) ? chainPage(CHAINS.get(name), query) : missingPage(`chain ${name}`);
  }
  return overviewPage(query);
}

function showTrail(trail) {
  const steps = [[PACK.name || "Overview", trail.length ? "#" : null], ...trail];
  document.getElementById("trail").replaceChildren(...steps.map(([text, link], i) => (link
    ? html("a", { href: lastAddressOf(link), "aria-keyshortcuts": i === steps.length - 2 ? "u" : null }, text)
    : html("span", { "aria-current": "page" }, text))));
}

function turnTo(page, hash) {
  if (shownPage) {
    notePosition(shownHash);
    shownPage.leave?.();
  }
  shownPage = page;
  document.title = `${page.title} \u2013 dungeon report`;
  showTrail(page.trail);
  document.getElementById("page").replaceChildren(page.element);
  resumePosition(hash);
}

async function navigate() {
  const navigation = ++navigations;
  const { hash } = location;
  const query = currentQuery();
  const page = await pageFor(query);
  if (navigation !== navigations) {
    return; // another page was asked for while this one loaded
  }
  if (page !== shownPage) {
    turnTo(page, hash);
  }
  shownHash = hash;
  page.enter?.(query);
}

// The browser does nothing for a link to the address that it already has.
function followLinkToHere(event) {
  if (event.target.closest("a")?.href === location.href) {
    navigate();
  }
}

// A key works the control that names it as its shortcut.
function takeShortcut(event) {
  if (event.ctrlKey || event.altKey || event.metaKey || event.target.matches("#search, select")) {
    return;
  }
  const control = Array.from(document.querySelectorAll("[aria-keyshortcuts]"))
    .find((element) => element.getAttribute("aria-keyshortcuts") === event.key);
  if (control) {
    event.preventDefault();
    control[control.id === "search" ? "focus" : "click"]();
  }
}

function followTheme() {
  const choice = document.getElementById("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => document.documentElement.classList
    .toggle("dark", choice.value === "system" ? system.matches : choice.value === "dark");
  choice.value = recall("theme") || "system";
  choice.addEventListener("change", () => remember("theme", choice.value));
  choice.addEventListener("change", apply);
  system.addEventListener("change", apply);
  apply();
}

followTheme();
history.scrollRestoration = "manual";
window.addEventListener("hashchange", navigate);
window.addEventListener("addressnoted", () => { shownHash = location.hash; });
window.addEventListener("pagehide", () => {
  notePosition(shownHash);
  storePositions();
});
document.addEventListener("click", followLinkToHere);
document.addEventListener("keydown", takeShortcut);
navigate();
