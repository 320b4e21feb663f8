import { fixed, record, signed } from "../../format.js";
import { poolOf, scheduledBout } from "../bouts/parts.js";
import { box, figure, fitted } from "../nodes.js";
import { heading } from "../parts.js";

export function design(source, { pool: chosen, season, by, rows: count }) {
  const pool = chosen ?? (!season && poolOf(scheduledBout(source)));
  const board = pool ? ranking(source, pool) : by === "teams" ? standings(source) : leaders(source, by);
  if (!board?.rows.length) return;
  const [minor, major] = board.columns;
  return box(
    "panel leaderboard",
    heading(board.title, board.note),
    box("entry columns", box("label minor", minor), box("label major", major)),
    board.rows.slice(0, count).map(entry),
    board.foot && box("foot", box("label", board.foot)),
  );
}

function entry([name, belongs, minor, major], index) {
  return box(
    index === 0 ? "entry first" : "entry",
    box("rank", index + 1),
    box("who", fitted("name", name), belongs && fitted("label", belongs)),
    box("minor", minor),
    figure("major", major),
  );
}

function leaders(source, by) {
  const view = source.seasonView("fighters");
  if (!view) return;
  // On a season's first night nobody has qualified, and an empty board would be no use.
  const qualified = view.fighters.filter((row) => row.qualified);
  const fighters = [...(qualified.length ? qualified : view.fighters)].sort((a, b) => b[by] - a[by]);
  return {
    title: by === "wpa" ? "WPA leaders" : "Clutch leaders",
    note: view.season,
    columns: ["Rounds", by],
    rows: fighters.map((row) => [row.name, row.team, row.rounds, signed(row[by])]),
    foot: qualified.length > 0 && "At least 10 rounds",
  };
}

function standings(source) {
  const view = source.seasonView("teams");
  if (!view) return;
  return {
    title: "Standings",
    note: view.season,
    columns: ["Point diff.", "Record"],
    rows: view.teams.map((row) => [row.name, null, signed(row.points_for - row.points_against, 0), record(row)]),
  };
}

function ranking(source, path) {
  const [, sport, pool] = path.match(/(\w+)\/(.+)/);
  const view = source.view(sport, pool, "ranking");
  if (!view) return;
  const [title, score] = sport === "boxing" ? ["Pound for pound", "p4p"] : ["Greatest of all time", "goat"];
  return {
    title,
    note: pool,
    columns: ["Record", score],
    rows: view.athletes.map((row) => [row.name, row.division, record(row.record), fixed(row[score])]),
  };
}
