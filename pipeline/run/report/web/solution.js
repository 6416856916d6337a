// The steps that solve a quest or a flow, as links to the squares that they name.
/* global html, levelLink */
/* exported linkedSentence, solutionList */
"use strict";

// "Defeat it at 1,2, and open the door at 3,4." is two links, which between them cover all of it.
// `label`, if there is one, comes first and names the level.
function linkedSentence(sentence, level, label) {
  const squares = Array.from(sentence.matchAll(/\bat (\d+),(\d+)/g));
  const ends = squares.slice(0, -1).map((found) => found.index + found[0].length).concat(sentence.length);
  return ends.map((end, i) => html("a",
    { class: "sentence", href: levelLink(level, squares[i] && { x: squares[i][1], y: squares[i][2] }) },
    i === 0 && label && [html("b", {}, label), ": "],
    sentence.slice(i ? ends[i - 1] : 0, end)));
}

function solutionList(levels, labelOf) {
  const describe = ({ text, lacks }, level) => {
    const links = linkedSentence(text, level, labelOf(level));
    return lacks ? [html("s", {}, links), " ", html("span", { class: "alarm" }, `The ${lacks} is not there.`)] : links;
  };
  return html("ol", { class: "solution" },
    levels.map((level) => level.solution.map((step) => html("li", {}, describe(step, level)))));
}
