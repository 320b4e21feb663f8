import { fixed, record, signed } from "../../format.js";
import { poolOf, scheduledBout } from "../bouts/parts.js";
import { team } from "../brands.js";
import { box, figure, fitted } from "../nodes.js";
import { heading } from "../parts.js";

export function design(source, { pool: chosen, season, by, rows: count }, brands) {
  const pool = chosen ?? (!season && poolOf(scheduledBout(source)));
  const board = pool ? ranking(source, pool) : by === "teams" ? standings(source) : leaders(source, by, brands);
  if (!board?.rows.length) return;
  const [minor, major] = board.columns;
  const rows = board.rows.slice(0, count);
  const hasImages = rows.some(([owners]) => owners.some((who) => brands.hasImage(who)));
  return box(
    "panel leaderboard",
    heading(board.title, board.note),
    box("entry columns", box("label minor", minor), box("label major", major)),
    rows.map((row, index) => entry(row, index, brands, hasImages)),
    board.foot && box("foot", box("label", board.foot)),
  );
}

/** `owners` is whom the row is about, and then their team. */
function entry([owners, belongs, minor, major], index, brands, hasImages) {
  const color = brands.ownColor(...owners);
  return box(
    ["entry", index === 0 && "first", color && "own"].filter(Boolean).join(" "),
    color,
    box("rank", index + 1),
    hasImages && (brands.image(...owners) ?? box("image")),
    box("who", fitted("name", owners[0].name), belongs && fitted("label", belongs)),
    box("minor", minor),
    figure("major", major),
  );
}

function leaders(source, by, brands) {
  const view = source.seasonView("fighters");
  if (!view) return;
  // On a season's first night nobody has qualified, and an empty board would be no use.
  const qualified = view.fighters.filter((row) => row.qualified);
  const fighters = [...(qualified.length ? qualified : view.fighters)].sort((a, b) => b[by] - a[by]);
  return {
    title: by === "wpa" ? "WPA leaders" : "Clutch leaders",
    note: view.season,
    columns: ["Rounds", by],
    rows: fighters.map((row) => [[row, team(row.team)], row.team && brands.short(team(row.team)), row.rounds, signed(row[by])]),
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
    rows: view.teams.map((row) => [[team(row.name)], null, signed(row.points_for - row.points_against, 0), record(row)]),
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
    rows: view.athletes.map((row) => [[row], row.division, record(row.record), fixed(row[score])]),
  };
}
