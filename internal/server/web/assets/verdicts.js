// Each verdict's headline, meaning and colour.
export const verdicts = {
  correct: ["✓ Correct", "The answer states the ideas that are required.", "yes"],
  partial: ["◐ Partly right", "The answer states some of what is required.", "partly"],
  contradictory: ["✗ Contradictory", "The answer contradicts an idea.", "no"],
  misconception: ["✗ Misconception", "The answer states a misconception.", "no"],
  irrelevant: ["○ Irrelevant", "The answer earns no points.", "no"],
  no_answer: ["○ No answer", "It is blank, gibberish, a plea for help, or the question again.", "no"],
};

export const pointsText = (result) => `${result.points} of ${result.max_points} ${result.max_points === 1 ? "point" : "points"}`;
