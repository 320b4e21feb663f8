// The programme: whichever graphics have been taken on a channel.

import { OptionError, readOptions } from "./options.js";

// Read even while they are out, so that a take needs no new connection, and finds its delay filled.
const STANDING_BY = [
  ["bug"],
  ["tape"],
  ["running-order"],
  ["leaderboard"],
  ["leaderboard", { by: "teams" }],
  ["fighter", { side: "home" }],
  ["fighter", { side: "away" }],
];

/** Each graphic that is on air, drawn. A new `key` means a new graphic, to be animated in. */
export function drawProgram(studio, options, setup) {
  const draw = (name, taken) => {
    const own = optionsOf(name, taken, options, setup);
    return { key: JSON.stringify([name, own]), name, options: own, ...studio.draw(name, own) };
  };
  const source = studio.source(options);
  source.view("status");
  const drawn = (source.air()?.graphics ?? []).flatMap(({ name, options: taken }) => {
    // A saved programme may be older than the server, and one graphic's fault must not freeze the rest.
    try {
      return Object.hasOwn(setup.graphics, name) ? [draw(name, taken)] : [];
    } catch (error) {
      if (!(error instanceof OptionError)) reportError(error);
      return [];
    }
  });
  for (const [name, taken = {}] of STANDING_BY) draw(name, taken);
  return drawn;
}

/** The take's options, over the programme's look. No take can change the channel or the delay. */
function optionsOf(name, taken, { channel, delay, theme, accent, home_color, away_color }, setup) {
  const defaults = { ...setup.graphics[name].defaults, theme, accent, home_color, away_color };
  return { ...readOptions(taken, { options: setup.options, defaults }), channel, delay };
}
