// What is wrong with levels, at the top of every page that they are part of.
/* global counted, folded, html, linkedSentence */
/* exported warningsOf, warningList */
"use strict";

const MOST_WARNINGS = 5;

function warningsOf(level) {
  const brokenSteps = level.solution.filter((step) => step.lacks)
    .map(({ text, lacks }) => `The ${lacks} is missing for this step: ${text}`);
  return level.warnings.concat(brokenSteps);
}

// False if there are none.
function warningList(levels, labelOf) {
  const warnings = levels.flatMap((level) => warningsOf(level).map((text) => ({ level, text })));
  const item = (content) => html("li", {}, content);
  const describe = ({ level, text }) => item(linkedSentence(text, level, labelOf(level)));
  return warnings.length > 0 && html("section", { class: "warnings card" },
    html("h2", { class: "alarm" }, counted(warnings.length, "warning")),
    html("ul", {}, folded(warnings, MOST_WARNINGS, describe, item)));
}
