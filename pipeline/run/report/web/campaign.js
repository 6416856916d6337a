// The graph of the chains that branch from each other: a row for each chain, a dot for each level.
/* global CHAINS, html, svg, chainLink, levelAt, levelLabel, levelLink */
/* exported campaignGraph */
"use strict";

const CAMPAIGN = { step: 44, row: 56, radius: 13, margin: 20, letter: 8.5 };

// The level of this pack that a chain starts or ends on, if it is no hand-made map.
function hostsOf(chain) {
  return { start: levelAt(chain.origin), end: levelAt(chain.final) };
}

// Each branch comes below the chain that it leaves, and starts one step after that level.
function campaignRows() {
  const chains = Array.from(CHAINS.values());
  const hosts = new Set(chains.flatMap((chain) => Object.values(hostsOf(chain))).filter(Boolean)
    .map((level) => level.chain));
  const rows = [];
  const addRow = (chain, offset) => {
    rows.push({ chain, offset });
    for (const branch of chains.filter((other) => hostsOf(other).start?.chain === chain.name)) {
      addRow(branch, offset + (hostsOf(branch).start.depth || 0));
    }
  };
  chains.filter((chain) => !hostsOf(chain).start && (hosts.has(chain.name) || hostsOf(chain).end))
    .forEach((chain) => addRow(chain, 0));
  return rows;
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
  return html("div", { class: "campaign card", tabindex: 0, role: "group", "aria-label": "How the chains are joined" },
    svg("svg", { width, height: rows.length * row }, lines, Array.from(places, ([level, at]) => levelDot(level, at))));
}
