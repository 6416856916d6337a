// The records that the program wrote into the page: the pack, its chains and their levels.
/* global counted */
/* exported PACK, LEVELS, CHAINS, FIGURES, THREAT, readRecords, levelAt, levelLabel, labelFrom, groupBy, tally */
"use strict";

function readRecords(kind) {
  return Array.from(document.querySelectorAll(`#records > .${kind}`), (element) =>
    Object.assign(JSON.parse(element.textContent), { element }));
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) {
      groups.set(key, []);
    }
    groups.get(key).push(item);
  }
  return groups;
}

const PACK = readRecords("pack")[0];
const LEVELS = readRecords("level");
// The figure for what monsters are worth. Only Crossfire calls it experience.
const THREAT = PACK.hasKit && "threat" in LEVELS[0].figures ? "threat" : "experience";
const FIGURES = Object.keys(LEVELS[0].figures).filter((name) => name !== "experience" || name === THREAT);
const LEVELS_BY_PATH = new Map(LEVELS.map((level) => [level.path, level]));

function levelAt(path) {
  return LEVELS_BY_PATH.get(path);
}

function makeChain(name, levels) {
  const isSide = (level) => levelAt(level.parent) && levelAt(level.parent).chain === name &&
    !levelAt(level.parent).parent;
  const main = levels.filter((level) => !isSide(level));
  const sides = groupBy(levels.filter(isSide), (level) => level.parent);
  const leadsTo = (level, kind) => (level.exits.find((exit) => exit.kind === kind) || { to: "" }).to;
  main.forEach((level, index) => {
    level.depth = index + 1;
    level.sides = sides.get(level.path) || [];
  });
  return {
    name,
    levels,
    main,
    title: main[0].name.replace(/ level \d+$/, ""),
    origin: leadsTo(main[0], "back"),
    final: leadsTo(main[main.length - 1], "on"),
  };
}

const CHAINS = new Map(Array.from(groupBy(LEVELS, (level) => level.chain),
  ([name, levels]) => [name, makeChain(name, levels)]));

// "8 levels and 2 side dungeons"
function tally(levels) {
  const sides = levels.filter((level) => level.parent).length;
  return counted(levels.length - sides, "level") + (sides ? ` and ${counted(sides, "side dungeon")}` : "");
}

function levelLabel(level) {
  return `Level ${level.number}${level.parent ? " side" : ""}`;
}

// With its chain, unless that is the chain of `here`, which may be left out.
function labelFrom(here, level) {
  return here?.chain === level.chain ? levelLabel(level) : `${level.chain}, ${levelLabel(level).toLowerCase()}`;
}
