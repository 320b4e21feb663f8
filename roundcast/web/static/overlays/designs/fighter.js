import { fixed, record, signed, times } from "../../format.js";
import { CORNERS, poolOf, scheduledBout } from "../bouts/parts.js";
import { box, figure, fitted } from "../nodes.js";
import { heading, spoken } from "../parts.js";

export function design(source, options) {
  if (options.pool) return career(source, options);
  const bout = scheduledBout(source);
  return bout ? inBout(source, bout, options) : season(source, options);
}

function inBout(source, bout, { fighter, side }) {
  const named = fighter ? undefined : side;
  return bout.pool && career(source, { pool: poolOf(bout), fighter: fighter ?? bout[CORNERS[side]].id }, named);
}

function season(source, { fighter: wanted, side }) {
  const match = source.contest();
  const board = source.seasonView("fighters");
  const id = wanted ?? match?.timeline.at(-1)?.[`${side}_fighter_id`];
  if (!board || !id) return;
  const fighter = board.fighters.find((row) => row.id === id) ?? board.fighters.find((row) => idFrom(row.name) === idFrom(id));
  if (!fighter) return;
  const rank = board.fighters.filter((row) => row.qualified).indexOf(fighter) + 1;
  return card(
    ["home", "away"].find((each) => match?.[each] === fighter.team),
    heading("Season", board.season),
    [fighter.name, fighter.team],
    [signed(fighter.wpa), "Win probability added", rank > 0 && `No. ${rank}`],
    stat("Rounds won", `${fighter.round_wins} / ${fighter.rounds}`),
    stat("Clutch", signed(fighter.clutch)),
    stat("Average leverage", times(fighter.mean_leverage)),
  );
}

function career(source, { pool: path, fighter }, side) {
  const [, sport, pool] = path.match(/(\w+)\/(.+)/);
  const id = fighter ?? source.view(sport, pool, "ranking")?.athletes[0]?.id;
  if (!id) return;
  const athlete = source.view(sport, pool, "athletes", id) ?? source.view(sport, pool, "athletes", idFrom(id));
  if (!athlete) return;
  const [score, label, meters] = sport === "boxing" ? boxer(athlete) : mixedMartialArtist(athlete);
  return card(
    side,
    heading("Career", pool),
    [athlete.name, [record(athlete.record), athlete.division].filter(Boolean).join(" · ")],
    [fixed(score), label],
    Object.entries(meters).filter(([, value]) => value != null).map(meter),
  );
}

function boxer({ career: scores }) {
  const meters = {
    "Win rate": scores.win_rate,
    Opposition: scores.level_of_opposition,
    "Opponents' wins": scores.versus_one,
    Activity: scores.age_activity,
  };
  return [scores.p4p, "Pound-for-pound score", meters];
}

function mixedMartialArtist({ goat, components }) {
  return [goat, "GOAT score", components];
}

function card(side, head, [name, belongs], [value, label, tag], ...rows) {
  return box(
    "panel fighter",
    head,
    box(`portrait ${side ?? "neutral"}`, fitted("name", name), fitted("label", belongs)),
    box("lead", box("what", figure("big", value), box("label", label)), tag && box("tag", tag)),
    ...rows,
  );
}

function stat(label, value) {
  return box("stat", box("label", label), figure("value", value));
}

function meter([label, value]) {
  return box("stat metered", box("label", spoken(label)), box("meter", { share: value / 100 }), figure("value", fixed(value, 0)));
}

/** The id of an athlete who was given none. Letter by letter through upper case, ß and ς fold as on the server. */
function idFrom(name) {
  const folded = name.normalize("NFKC").replace(/[^ı]/gu, (letter) => letter.toUpperCase().toLowerCase());
  return folded.trim().split(/\s+/).join("-");
}
