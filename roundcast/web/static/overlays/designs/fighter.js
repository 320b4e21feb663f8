import { columnNamed, textOf } from "../../columns.js";
import { fixed, movement, record, signed } from "../../format.js";
import { CORNERS, poolOf, scheduledBout } from "../bouts/parts.js";
import { fighterIn, idFrom, team } from "../brands.js";
import { placeOf } from "../lists.js";
import { athleteMeant, choiceMeant, fighterMeant } from "../naming.js";
import { box, figure, fitted } from "../nodes.js";
import { heading, spoken } from "../parts.js";
import { agreedBoard, idOnBoard } from "../season-board.js";

const SEASON_STATS = ["net_points", "war", "clutch", "mean_leverage"];

export function design(source, options, brands) {
  const bout = options.pool ? undefined : scheduledBout(source);
  const pool = options.pool ?? poolOf(bout);
  if (!pool) return !bout && season(source, options, brands);
  const id = athleteId(source, pool, bout, options);
  const corner = Object.keys(CORNERS).find((side) => bout?.[CORNERS[side]].id === id);
  return id && career(source, pool, id, options, brands, corner && [corner, brands.colors(bout)]);
}

function athleteId(source, path, bout, { fighter, side }) {
  const [, sport, pool] = path.match(/(\w+)\/(.+)/);
  if (!fighter) return bout ? bout[CORNERS[side]].id : source.view(sport, pool, "ranking")?.athletes[0]?.id;
  const corners = bout ? [bout.red, bout.blue] : [];
  const billed = corners.filter(({ id, name }) => id === fighter || idFrom(name) === idFrom(fighter));
  if (billed.length === 1) return billed[0].id;
  return source.view(sport, pool, "athletes", fighter) ? fighter : athleteMeant(source, path, fighter, corners);
}

function season(source, options, brands) {
  const { match, board } = agreedBoard(source, options);
  if (!board) return;
  const sent = options.fighter ? fighterId(source, board, match, options.fighter) : match?.timeline.at(-1)?.[`${options.side}_fighter_id`];
  const id = idOnBoard(board, sent);
  const fighter = board.fighters.find((row) => row.id === id);
  if (!fighter) return;
  const rank = board.fighters.filter((row) => row.qualified).indexOf(fighter) + 1;
  const side = choiceMeant(["home", "away"].map((each) => ({ side: each, name: match?.[each] })), fighter.team)?.side;
  const figureOf = (column) => stat(column.heading, textOf(column, fighter, { onAir: true }));
  return card(
    heading("Season", board.season),
    portrait([fighter, team(fighter.team)], fighter.team, brands, side && [side, brands.colors(match)]),
    [signed(fighter.wpa), "Win probability added", rank > 0 && `No. ${rank}`],
    stat("Rounds won", `${fighter.round_wins} / ${fighter.rounds}`),
    SEASON_STATS.map((name) => figureOf(columnNamed("fighters", name))),
  );
}

function fighterId(source, board, match, typed) {
  const billed = (match?.line_up ?? []).flatMap((plan) => ["home", "away"].map((side) => fighterIn(plan, side))).filter(Boolean);
  return board.fighters.some(({ id }) => id === typed) ? typed : fighterMeant(source, board, typed, billed);
}

function career(source, path, id, options, brands, dress) {
  const [, sport, pool] = path.match(/(\w+)\/(.+)/);
  const athlete = source.view(sport, pool, "athletes", id);
  if (!athlete) return;
  const [score, label, meters] = sport === "boxing" ? boxer(athlete) : mixedMartialArtist(athlete);
  const place = placeOf(source, athlete, options);
  return card(
    heading("Career", pool),
    portrait([athlete], [record(athlete.record), athlete.division].filter(Boolean).join(" · "), brands, dress),
    [fixed(score), label],
    place && box("place", fitted("label", place.title), fitted("movement", movement(place.row))),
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

function mixedMartialArtist({ goat, rating, components }) {
  // A GOAT score needs five bouts.
  return goat == null && rating != null ? [rating, "Rating", components] : [goat, "GOAT score", components];
}

/** `dress` is the side's class and colours, for somebody in the contest on air. */
function portrait(owners, belongs, brands, dress) {
  const own = brands.ownColor(...owners);
  const [side, colors] = dress ?? [own ? "own" : "neutral", own];
  return box(`portrait ${side}`, colors, box("who", fitted("name", owners[0].name), fitted("label", belongs)), brands.image(...owners));
}

function card(head, face, [value, label, tag], ...rows) {
  return box(
    "panel fighter",
    head,
    face,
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
