// The first page: every chain, to search and to sort.
/* global PACK, CHAINS, html, Table, campaignGraph, chainLink, counted, depthPlots, tally, wordsOf */
/* exported overviewPage */
"use strict";

const SUMMED_FIGURES = ["route", "monsters", "experience", "chests", "locks", "traps"];

// It is made once, so that the search and the order are as they were left.
let keptOverview = null;

function chainColumns() {
  const total = (valueOf) => (chain) => chain.levels.reduce((sum, level) => sum + valueOf(level), 0);
  const hardest = (chain) => chain.levels.reduce((most, level) => Math.max(most, level.difficulty), 0);
  return [
    {
      title: "Chain",
      isText: true,
      value: (chain) => chain.name,
      cell: (chain) => [
        html("a", { href: chainLink(chain) }, chain.name),
        chain.title !== chain.name && html("span", { class: "faint" }, `\u2003${chain.title}`),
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
  const text = [chain.name, chain.title, chain.origin, chain.final, ...chain.levels.map((level) => level.layout)]
    .join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

function makeOverview() {
  const chains = Array.from(CHAINS.values());
  const table = new Table("Chains", chainColumns());
  const plots = html("div");
  const status = html("span", { class: "faint", role: "status" });
  const search = (text) => {
    const words = text.toLowerCase().split(/\s+/);
    const found = chains.filter((chain) => matches(chain, words));
    table.setRows(found);
    plots.replaceChildren(depthPlots(found.flatMap((chain) => chain.main), (level) => level.depth));
    status.textContent = `${found.length} of ${counted(chains.length, "chain")}`;
  };
  search("");
  const campaign = campaignGraph();
  return html("div", {},
    html("h1", { tabindex: -1 }, `${PACK.name} ${PACK.version}`),
    html("p", { class: "lead" },
      `${counted(chains.length, "chain")}, with ${tally(chains.flatMap((chain) => chain.levels))}`),
    campaign && [
      html("h2", {}, "Branches"),
      html("p", { class: "faint" }, "A solid curve leads to the start of a chain, and a dashed one from its end."),
      campaign,
    ],
    html("h2", {}, "Chains"),
    html("div", { class: "bar" },
      html("input", {
        id: "search",
        type: "search",
        "aria-label": "Search the chains",
        "aria-keyshortcuts": "/",
        placeholder: "Search by name, layout, origin or final map  ( / )",
        input: (event) => search(event.target.value),
      }),
      status),
    html("p", { class: "faint" },
      "By depth in these chains. The line is the median, and the band runs from least to most."),
    plots,
    table.element);
}

function overviewPage() {
  keptOverview = keptOverview || makeOverview();
  return { title: PACK.name, trail: [], element: keptOverview };
}
