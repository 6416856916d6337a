// A chain's page: its plots, its graph, its solution and the figures of its levels.
/* global FIGURES, Table, chainGraph, html, levelLabel, levelLink, levelPlots, solutionList, tally, thumbnailPainter,
   warningList, wordsOf */
/* exported chainPage */
"use strict";

function levelTable(chain, query) {
  const table = new Table("Levels", [
    {
      title: "Level",
      isText: true,
      value: levelLabel,
      cell: (level) => html("a", { href: levelLink(level) }, levelLabel(level).replace(/ /g, "\u00a0")),
    },
    { title: "Layout", isText: true, value: (level) => level.layout },
    {
      title: "Size",
      value: (level) => level.width * level.height,
      cell: (level) => `${level.width}\u00d7${level.height}`,
    },
    { title: "Difficulty", value: (level) => level.difficulty },
    { title: "Treasure", value: (level) => level.treasure },
    ...FIGURES.map((name) => ({
      title: name === "floor" ? "Floor %" : wordsOf(name),
      value: (level) => level.figures[name],
    })),
  ], query);
  table.setRows(chain.levels);
  return table.element;
}

function chainPage(chain, query) {
  const thumbnails = thumbnailPainter();
  const element = html("div", {},
    html("h1", { tabindex: -1 }, chain.title || chain.name),
    html("p", { class: "lead" }, `Chain ${chain.name}, with ${tally(chain.levels)}`),
    warningList(chain.levels, levelLabel),
    html("h2", {}, "Level by level"),
    levelPlots(chain.main),
    html("h2", {}, "Graph"),
    chainGraph(chain, thumbnails),
    chain.levels.some((level) => level.solution.length) && [
      html("h2", {}, "Solution"),
      html("div", { class: "steps card scrolls" }, solutionList(chain.levels, levelLabel)),
    ],
    html("h2", {}, "Figures"),
    levelTable(chain, query));
  return { title: chain.name, trail: [[chain.name]], element, leave: thumbnails.stop };
}
