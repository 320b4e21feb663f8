// A match as it is told on air: by its official figure. Feeds and `show` tell it the same way, from
// `story_of` in models/matches/steps.py.

/**
 * Each round, award and ruling in order: its row of `timeline` or `awards`, with its `kind`, the
 * official `home_wp_before` and `home_wp_after`, and whether it `decides` the match.
 */
export function storyOf(match) {
  const rows = new Map([...match.timeline, ...match.awards].map((row) => [row.round, row]));
  const steps = match.steps.length ? match.steps : match.timeline;
  return steps.map((step, index) => ({
    kind: "round",
    ...rows.get(step.round),
    ...step,
    decides: Boolean(match.winner) && index === steps.length - 1,
  }));
}

/** Every round is on air, and something that could change the result is held. */
export function awaitsResult(match) {
  return match.status === "live" && match.rounds_left === 0;
}
