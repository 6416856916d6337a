// The graph of the chains that branch from each other: a row for each chain, a dot for each level.
/* global CHAINS, html, svg, chainLink, groupBy, levelAt, levelLabel, levelLink */
/* exported campaignGraph */
"use strict";

const CAMPAIGN = { step: 44, row: 56, radius: 13, margin: 20, letter: 8.5 };

// The level of this pack that a chain starts or ends on, if it is no hand-made map.
function hostsOf(chain) {
  return { start: levelAt(chain.origin), end: levelAt(chain.final) };
}

// Each chain comes below the one that leads to its first level, and starts one step further on.
function campaignRows() {
  const chains = Array.from(CHAINS.values());
  const hosts = new Set(chains.flatMap((chain) => Object.values(hostsOf(chain))).filter(Boolean)
    .map((level) => level.chain));
  const joined = chains.filter((chain) => hosts.has(chain.name) || Object.values(hostsOf(chain)).some(Boolean));
  const levelBefore = (chain) => hostsOf(chain).start ||
    joined.find((other) => !hostsOf(other).start && hostsOf(other).end === chain.main[0])?.main.at(-1);
  const followers = groupBy(joined, (chain) => levelBefore(chain)?.chain);
  const rows = new Map();
  const addRow = (chain, offset) => {
    if (!rows.has(chain)) {
      rows.set(chain, { chain, offset });
      followers.get(chain.name)?.forEach((next) => addRow(next, offset + (levelBefore(next).depth || 0)));
    }
  };
  // Chains that lead round in a ring have no first one, so those come last.
  (followers.get(undefined) || []).concat(joined).forEach((chain) => addRow(chain, 0));
  return Array.from(rows.values());
}

function levelDot(level, { x, y }) {
  return svg("a", { href: levelLink(level), "aria-label": `${level.chain}, ${levelLabel(level)}` },
    svg("circle", { cx: x, cy: y, r: CAMPAIGN.radius }),
    svg("text", { x, y }, String(level.number)));
}

// A curve, which bows below the row if both levels are in one.
function passage(from, to, kind) {
  const middle = from.y === to.y ? from.y + CAMPAIGN.row * 0.7 : (from.y + to.y) / 2;
  return svg("path", { class: kind, d: `M${from.x} ${from.y}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${to.y}` });
}

// Null if no chain branches.
function campaignGraph() {
  const rows = campaignRows();
  if (!rows.length) {
    return null;
  }
  const { step, row, margin, letter } = CAMPAIGN;
  const left = 2 * margin + letter * Math.max(...rows.map(({ chain }) => chain.name.length));
  const places = new Map(rows.flatMap(({ chain, offset }, index) => chain.main.map((level, steps) =>
    [level, { x: left + (offset + steps) * step, y: margin + index * row }])));
  const lines = rows.map(({ chain }) => {
    const [first, last] = [chain.main[0], chain.main.at(-1)].map((level) => places.get(level));
    const [start, end] = Object.values(hostsOf(chain)).map((level) => places.get(level));
    return [
      svg("a", { href: chainLink(chain) }, svg("text", { class: "name", x: 0, y: first.y }, chain.name)),
      svg("path", { d: `M${first.x} ${first.y}H${last.x}` }),
      start ? passage(start, first, "branch") : null,
      end ? passage(last, end, "rejoin") : null,
    ];
  });
  const width = Array.from(places.values()).reduce((most, { x }) => Math.max(most, x), 0) + margin;
  return html("div",
    { class: "campaign card scrolls", tabindex: 0, role: "group", "aria-label": "How the chains are joined" },
    svg("svg", { width, height: rows.length * row }, lines, Array.from(places, ([level, at]) => levelDot(level, at))));
}
