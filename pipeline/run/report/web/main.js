// Shows the page that the URL's hash names, so that links and the browser's history just work.
/* global PACK, CHAINS, html, levelAt, overviewPage, chainPage, levelPage */
"use strict";

// A page has a `title`, a `trail` of [text, link] and an `element`. It may have `enter` and `leave`.
let shownPage = null;
let shownHash = null;
// By hash: how far a page was scrolled when it was left, and the link that had the focus.
const positions = new Map();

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
    const isShownAlready = shownPage && shownPage.level && shownPage.level.path === path;
    if (isShownAlready) {
      return shownPage; // only the cursor moves, and the zoom stays
    }
    return levelAt(path) ? levelPage(levelAt(path)) : missingPage(`level ${path}`);
  }
  if (name !== null) {
    return CHAINS.has(name) ? chainPage(CHAINS.get(name)) : missingPage(`chain ${name}`);
  }
  return overviewPage();
}

function showTrail(trail) {
  const steps = [[PACK.name || "Overview", trail.length ? "#" : null], ...trail];
  document.getElementById("trail").replaceChildren(...steps.map(([text, link], i) => (link
    ? html("a", { href: link, "aria-keyshortcuts": i === steps.length - 2 ? "u" : null }, text)
    : html("span", { "aria-current": "page" }, text))));
}

function leavePage() {
  positions.set(shownHash, { scroll: window.scrollY, link: document.activeElement.getAttribute("href") });
  if (shownPage && shownPage.leave) {
    shownPage.leave();
  }
}

function resumePage(page, hash) {
  const { scroll, link } = positions.get(hash) || { scroll: 0 };
  const followed = Array.from(page.element.querySelectorAll("a")).find((a) => a.getAttribute("href") === link);
  (followed || page.element.querySelector("h1")).focus({ preventScroll: true });
  window.scrollTo(0, scroll);
}

async function navigate() {
  const { hash } = location;
  const query = new URLSearchParams(hash.slice(1));
  const page = await pageFor(query);
  if (hash !== location.hash) {
    return; // another page was asked for while this one loaded
  }
  leavePage();
  shownPage = page;
  shownHash = hash;
  document.title = `${page.title} \u2013 dungeon report`;
  showTrail(page.trail);
  document.getElementById("page").replaceChildren(page.element);
  const at = /^(\d+),(\d+)$/.exec(query.get("at"));
  if (page.enter) {
    window.scrollTo(0, 0);
    page.enter(at && { x: Number(at[1]), y: Number(at[2]) });
  } else {
    resumePage(page, hash);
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
  choice.addEventListener("change", apply);
  system.addEventListener("change", apply);
  apply();
}

followTheme();
history.scrollRestoration = "manual";
window.addEventListener("hashchange", navigate);
document.addEventListener("keydown", takeShortcut);
navigate();
