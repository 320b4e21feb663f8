import { fixed, record, signed, times } from "../../format.js";
import { CORNERS, poolOf, scheduledBout } from "../bouts/parts.js";
import { idFrom, team } from "../brands.js";
import { box, figure, fitted } from "../nodes.js";
import { heading, spoken } from "../parts.js";
import { agreedBoard } from "../season-board.js";

export function design(source, options, brands) {
  if (options.pool) return career(source, options, brands);
  const bout = scheduledBout(source);
  return bout ? inBout(source, bout, options, brands) : season(source, options, brands);
}

function inBout(source, bout, { fighter, side }, brands) {
  const isAskedFor = (each) => bout[CORNERS[each]].id === fighter || idFrom(bout[CORNERS[each]].name) === idFrom(fighter);
  const corner = fighter ? Object.keys(CORNERS).find(isAskedFor) : side;
  const who = corner ? { id: bout[CORNERS[corner]].id } : { fighter };
  return bout.pool && career(source, { pool: poolOf(bout), ...who }, brands, corner && [corner, brands.colors(bout)]);
}

function season(source, options, brands) {
  const { match, board } = agreedBoard(source, options);
  const id = options.fighter ?? match?.timeline.at(-1)?.[`${options.side}_fighter_id`];
  if (!board || !id) return;
  const fighter = board.fighters.find((row) => row.id === id) ?? board.fighters.find((row) => idFrom(row.name) === idFrom(id));
  if (!fighter) return;
  const rank = board.fighters.filter((row) => row.qualified).indexOf(fighter) + 1;
  const side = ["home", "away"].find((each) => match?.[each] === fighter.team);
  return card(
    heading("Season", board.season),
    portrait([fighter, team(fighter.team)], fighter.team, brands, side && [side, brands.colors(match)]),
    [signed(fighter.wpa), "Win probability added", rank > 0 && `No. ${rank}`],
    stat("Rounds won", `${fighter.round_wins} / ${fighter.rounds}`),
    stat("Clutch", signed(fighter.clutch)),
    stat("Average leverage", times(fighter.mean_leverage)),
  );
}

function career(source, { pool: path, id, fighter }, brands, dress) {
  const [, sport, pool] = path.match(/(\w+)\/(.+)/);
  const read = (known) => known && source.view(sport, pool, "athletes", known);
  const athlete = fighter ? lookUp(source, path, fighter, read) : read(id ?? source.view(sport, pool, "ranking")?.athletes[0]?.id);
  if (!athlete) return;
  const [score, label, meters] = sport === "boxing" ? boxer(athlete) : mixedMartialArtist(athlete);
  return card(
    heading("Career", pool),
    portrait([athlete], [record(athlete.record), athlete.division].filter(Boolean).join(" · "), brands, dress),
    [fixed(score), label],
    Object.entries(meters).filter(([, value]) => value != null).map(meter),
  );
}

/** By id, else by the id that the name would give, else by the whole name. */
function lookUp(source, pool, wanted, read) {
  const plain = (name) => idFrom(name).normalize("NFD").replace(/[\p{M}'’]/gu, "");
  const found = source.answer(`/v1/search?${new URLSearchParams({ q: wanted, pool })}`)?.results;
  const ids = [wanted, idFrom(wanted), found?.find(({ name }) => plain(name) === plain(wanted))?.id];
  return ids.map(read).find(Boolean);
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
