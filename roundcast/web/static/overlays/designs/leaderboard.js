import { columnNamed, errorOf, rankedBy, textOf, valueOf } from "../../columns.js";
import { dotted, poolOf, scheduledBout } from "../bouts/parts.js";
import { team } from "../brands.js";
import { leaderboardOf, rankingOf, standingsOf } from "../lists.js";
import { box, figure, fitted } from "../nodes.js";
import { heading } from "../parts.js";

const SCORES = { boxing: "p4p", mma: "goat", contenders: "rating" };
const LONGEST_HEADING = 10;

export function design(source, options, brands) {
  const pool = options.pool ?? (!options.season && poolOf(scheduledBout(source)));
  const board = pool ? ranking(source, pool, options) : options.by === "teams" ? standings(source, options) : leaders(source, options, brands);
  if (!board?.rows.length) return;
  const rows = board.rows.slice(0, options.rows);
  const [minor, major] = board.columns.map((name) => columnNamed(board.table, name));
  const move = columnNamed(board.table, "move");
  const moves = move ? rows.map((row) => valueOf(move, row)) : [];
  const layout = {
    minor,
    major,
    // With nobody moved, or on a pool's first day with everybody new, the names get the room.
    move: moves.some((places) => places !== 0) && moves.some((places) => places !== null) && move,
    hasImages: rows.some((row) => board.ownersOf(row).some((who) => brands.hasImage(who))),
  };
  const title = (column) => (column.heading.length > LONGEST_HEADING ? column.short : column.heading);
  return box(
    "panel leaderboard",
    heading(board.title, board.note),
    box("entry columns", fitted("label scope", board.scope), box("label minor", title(minor)), box("label major", title(major))),
    rows.map((row, index) => entry(row, index, board, layout, brands)),
    board.foot && box("foot", fitted("label", board.foot)),
  );
}

function entry(row, index, { ownersOf, belongsOf }, { minor, major, move, hasImages }, brands) {
  const [owners, belongs] = [ownersOf(row), belongsOf?.(row)];
  const color = brands.ownColor(...owners);
  const onAir = (column) => textOf(column, row, { onAir: true });
  return box(
    ["entry", index === 0 && "first", color && "own"].filter(Boolean).join(" "),
    color,
    box("rank", index + 1),
    move && moved(valueOf(move, row)),
    hasImages && (brands.image(...owners) ?? box("image")),
    box("who", fitted("name", row.name), belongs && fitted("label", belongs)),
    box("minor", onAir(minor)),
    box("score-and-error", figure("major", onAir(major)), major.error && box("error", errorOf(major, row))),
  );
}

/** The arrows are drawn, as a playout machine's typeface may have none. */
function moved(places) {
  if (places === null) return box("move new", "New");
  return places ? box(places > 0 ? "move up" : "move down", Math.abs(places)) : box("move level", "–");
}

/** Each board's `ownersOf` a row are whom it is about, and then their team. */
function leaders(source, options, brands) {
  const { view, scope } = leaderboardOf(source, options);
  if (!view) return;
  // On a season's first night nobody has qualified, and an empty board would be no use.
  const qualified = view.fighters.filter((row) => row.qualified);
  const column = columnNamed("fighters", options.by);
  const fighters = (qualified.length ? qualified : view.fighters).filter((row) => valueOf(column, row) !== null);
  return {
    table: "fighters",
    title: column.heading.includes(" ") ? column.heading : `${column.heading} leaders`,
    note: view.season,
    scope,
    columns: [column.name === "rounds" ? "record" : "rounds", column.name],
    rows: rankedBy(column, fighters),
    ownersOf: (row) => [row, team(row.team)],
    belongsOf: (row) => row.team && brands.short(team(row.team)),
    foot: dotted(qualified.length > 0 && `At least 10 rounds${scope && " in the season"}`, column.error && "± standard error"),
  };
}

function standings(source, options) {
  const { view, scope } = standingsOf(source, options);
  if (!view) return;
  const columns = ["points_difference", "record"];
  return { table: "teams", title: "Standings", note: view.season, scope, columns, rows: view.teams, ownersOf: (row) => [team(row.name)] };
}

function ranking(source, path, options) {
  const { view, table, title, pool } = rankingOf(source, path, options);
  if (!view) return;
  return {
    table,
    title,
    note: pool,
    scope: view.division,
    columns: ["record", SCORES[table]],
    rows: view.athletes,
    ownersOf: (row) => [row],
    belongsOf: (row) => !view.division && ((table === "mma" && row.main_division) || row.division),
  };
}
