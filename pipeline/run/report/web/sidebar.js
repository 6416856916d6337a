// Beside a level's map: its exits, its solution, its keys and locks, its rooms and its figures.
/* global FIGURES, WAY_NAMES, badge, describePartners, exitLink, folded, formatNumber, groupBy, html, labelFrom,
   levelAt, levelLink, nounsOf, placeLinks, solutionList, wordsOf */
/* exported sidebar */
"use strict";

const MOST_IN_A_LIST = 50;

function listSection(title, id, items, describe) {
  const item = (content) => html("li", {}, content);
  return items.length > 0 && [
    html("h2", {}, title),
    html("ul", { id }, folded(items, MOST_IN_A_LIST, (each) => item(describe(each)), item)),
  ];
}

function describeExit(exit, level) {
  const target = levelAt(exit.to);
  return [
    html("span", { class: "faint" }, WAY_NAMES.get(exit.way) || exit.name, placeLinks([exit], level), ": "),
    target ? html("a", { href: exitLink(exit) }, labelFrom(level, target)) : exit.to,
  ];
}

// `marks` are all those of one tie on this level.
function describeMarks(marks, level, drawing) {
  const lead = marks.find((mark) => mark.key) || marks[0];
  const [noun] = nounsOf(lead);
  return [
    badge(lead),
    lead.name,
    html("div", { class: "faint" },
      noun,
      placeLinks(marks.filter((mark) => mark.key === lead.key && !mark.repeats), level),
      " \u00b7 ",
      describePartners(lead, level, drawing)),
  ];
}

function describeRoom({ name, purpose, left, top, right, bottom }, level) {
  return [
    html("a", { href: levelLink(level, { x: (left + right) >> 1, y: (top + bottom) >> 1 }) }, name),
    purpose !== name && html("span", { class: "faint" }, ` ${purpose}`),
  ];
}

function sidebar(level, drawing) {
  const ties = Array.from(groupBy(drawing.marks, (mark) => mark.label).values());
  const figures = [
    ["Treasure", formatNumber(level.treasure)],
    ...FIGURES.map((name) => [wordsOf(name), formatNumber(level.figures[name]) + (name === "floor" ? "%" : "")]),
  ];
  return html("aside", { class: "card scrolls" },
    listSection("Exits", "exits", drawing.things.filter((thing) => thing.to), (exit) => describeExit(exit, level)),
    level.solution.length > 0 && [html("h2", {}, "Solution"), solutionList([level], () => null)],
    listSection("Keys and locks", "ties", ties, (marks) => describeMarks(marks, level, drawing)),
    listSection("Rooms", "rooms", drawing.rooms, (room) => describeRoom(room, level)),
    html("h2", {}, "Figures"),
    html("dl", { class: "figures" }, figures.map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)])));
}
