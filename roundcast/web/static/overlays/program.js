// The programme: whichever graphics have been taken on a channel.

import { readOptions } from "./options.js";

/** Each graphic that is on air, drawn. A new `key` means a new graphic, to be animated in. */
export function drawProgram(studio, options, setup) {
  const draw = ({ name, options: taken }) => {
    // A saved programme may be older than the server, and one graphic's fault must not freeze the rest.
    try {
      const own = optionsOf(name, taken, options, setup);
      return [{ key: JSON.stringify([name, own]), name, options: own, ...studio.draw(name, own) }];
    } catch (error) {
      reportError(error);
      return [];
    }
  };
  const source = studio.source(options);
  source.view("status"); // It says which of the views are behind.
  const drawn = source.air()?.graphics.flatMap(draw) ?? [];
  standingBy(source).forEach(draw);
  return drawn;
}

/** Read even while they are out, so that a take needs no new connection, and finds its delay filled. */
function standingBy(source) {
  const fighters = (options) => ["home", "away"].map((side) => ({ name: "fighter", options: { ...options, side } }));
  const [contest, card] = [source.live("contest"), source.live("card")];
  const next = card?.bouts.find((bout) => bout.status === "scheduled" && bout.path !== contest?.path);
  return [
    ...["bug", "tape", "leaderboard"].map((name) => ({ name, options: {} })),
    { name: "leaderboard", options: { by: "teams" } },
    ...fighters({}),
    ...(next ? fighters({ card: card.card, bout: next.bout_id }) : []),
  ];
}

/** The take's options, over the programme's look. No take can change the channel or the delay. */
function optionsOf(name, taken, { channel, delay, theme, accent, home_color, away_color }, setup) {
  const defaults = { ...setup.graphics[name].defaults, theme, accent, home_color, away_color };
  return { ...readOptions(taken, { options: setup.options, defaults }), channel, delay };
}
