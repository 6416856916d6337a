// The first page: every chain, to search and to sort.
/* global PACK, LEVELS, CHAINS, THREAT, Table, campaignGraph, chainLink, counted, depthPlots, html, labelFrom,
   noteInAddress, tally, warningList, warningsOf, wordsOf */
/* exported overviewPage */
"use strict";

const SUMMED_FIGURES = ["route", "monsters", THREAT, "chests", "locks", "traps"];

function chainColumns() {
  const total = (valueOf) => (chain) => chain.levels.reduce((sum, level) => sum + valueOf(level), 0);
  const hardest = (chain) => chain.levels.reduce((most, level) => Math.max(most, level.difficulty), 0);
  return [
    {
      title: "Chain",
      isText: true,
      value: (chain) => chain.name,
      cell: (chain) => [
        html("a", { class: "chain", href: chainLink(chain) }, chain.name),
        chain.levels.some((level) => warningsOf(level).length) && html("span", { class: "alarm" }, " has warnings"),
        chain.title !== chain.name && html("span", { class: "title faint" }, chain.title),
      ],
    },
    { title: "Levels", value: (chain) => chain.main.length },
    { title: "Sides", value: (chain) => chain.levels.length - chain.main.length },
    { title: "Hardest", value: hardest },
    { title: "Treasure", value: total((level) => level.treasure) },
    ...SUMMED_FIGURES.map((name) => ({ title: wordsOf(name), value: total((level) => level.figures[name]) })),
  ];
}

function matches(chain, words) {
  const text = [chain.name, chain.title, chain.origin, chain.final]
    .concat(chain.levels.flatMap((level) => [level.layout, level.flow])).join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

// The search, and the plots and the table of the chains that it finds.
function chainList(query) {
  const chains = Array.from(CHAINS.values());
  const table = new Table("Chains", chainColumns(), query);
  const plots = html("div");
  const status = html("span", { class: "faint", role: "status" });
  const search = (text) => {
    const words = text.toLowerCase().split(/\s+/);
    const found = chains.filter((chain) => matches(chain, words));
    table.setRows(found);
    plots.replaceChildren(depthPlots(found.flatMap((chain) => chain.main)));
    status.textContent = `${found.length} of ${counted(chains.length, "chain")}`;
  };
  search(query.get("search") || "");
  return [
    html("div", { class: "bar" },
      html("input", {
        id: "search",
        type: "search",
        value: query.get("search"),
        "aria-label": "Search the chains",
        "aria-keyshortcuts": "/",
        placeholder: "Search by name, layout, origin or final map  ( / )",
        input(event) {
          search(event.target.value);
          noteInAddress({ search: event.target.value });
        },
      }),
      status),
    html("p", { class: "faint" }, "Depth 1 is the first level of each of these chains, whatever its number. " +
      "The line is the median, and the band runs from least to most."),
    plots,
    table.element,
  ];
}

function overviewPage(query) {
  const campaign = campaignGraph();
  const element = html("div", {},
    html("h1", { tabindex: -1 }, `${PACK.name} ${PACK.version}`),
    html("p", { class: "lead" }, `${counted(CHAINS.size, "chain")}, with ${tally(LEVELS)}`),
    warningList(LEVELS, (level) => labelFrom(null, level)),
    campaign && [
      html("h2", {}, "Branches"),
      html("p", { class: "faint" }, "A solid curve leads to the start of a chain, and a dashed one from its end."),
      campaign,
    ],
    html("h2", {}, "Chains"),
    chainList(query));
  return { title: PACK.name, trail: [], element };
}
