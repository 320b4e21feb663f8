// The screen for scoring one match.

import { h } from "../dom.js";
import { address, setTitle } from "../frame.js";
import { dotted, progress, scoreboard, versus } from "../parts.js";
import { BrandsScreen } from "./brands.js";
import { Completions } from "./completions.js";
import { entry } from "./entry.js";
import { dropFocusAfterActing, keyGuide } from "./keyboard.js";
import { GUIDE } from "./keys.js";
import { LineUpForm } from "./line-up.js";
import { news, opening } from "./news.js";
import { onAirPanel } from "./on-air-panel.js";
import { rounds } from "./rounds.js";
import { hold, matchActions } from "./rulings.js";
import { blankSchedule, scheduleForm } from "./schedule.js";
import { listedMatches } from "./season.js";
import { mirrored } from "./sides.js";

export function scoring(desk) {
  /** The schedule being corrected, and the version that the correction started from. */
  let editing = null;
  function edit(schedule) {
    editing =
      schedule === undefined
        ? null
        : { basis: schedule, values: { ...(schedule ?? blankSchedule()) } };
    desk.onChange();
    scrollTo(0, 0);
  }
  function swap() {
    editing.values = mirrored(editing.values);
    desk.onChange();
  }
  const brands = new BrandsScreen(desk);
  const lineUp = new LineUpForm(desk);
  let isLiningUp = false;
  function showLineUp(isShown) {
    isLiningUp = isShown;
    if (isShown) lineUp.open();
    edit();
    if (isShown) document.querySelector("textarea").focus();
  }
  const teams = new Completions("team", desk);
  const fighters = new Completions("fighter", desk);
  const form = (title, matches) =>
    scheduleForm(title, editing.values, {
      matches,
      teams,
      onInput: (name, value) => (editing.values[name] = value),
      onClose: editing.basis && (() => edit()),
      onSwap: editing.basis && swap,
      async onSave(event) {
        if (await desk.amend(event, editing.basis)) edit();
      },
    });

  return (views) => {
    desk.see(views.read("seasons", desk.season, "matches", desk.matchId));
    const leaderboard = views.read("seasons", desk.season, "fighters")?.fighters ?? [];
    const matches = listedMatches(views, desk.ledger, desk.season) ?? [];
    if (!desk.isReady) return opening(views, "match");
    const { schedule } = desk.card;
    setTitle(`Scoring ${versus(schedule)}`);
    if (!schedule) {
      editing ??= { basis: null, values: blankSchedule() };
      return form(`Match ${desk.matchId} of ${desk.season} has no schedule yet`, matches);
    }
    if (editing?.basis === null) editing = null;
    if (editing) return form("Match details", matches);
    if (brands.isOpen) return brands.describe(views);
    if (isLiningUp) return lineUp.describe(leaderboard, () => showLineUp(false));
    return h(
      "div.desk",
      { onclick: dropFocusAfterActing },
      onAir(desk),
      entry(desk, leaderboard, fighters),
      h(
        "div.stack.aside",
        news(desk, desk.isHoldPending ? h("span.badge.notable", "Hold pending") : undefined),
        hold(desk),
        rounds(desk),
        matchActions(desk, brands, {
          onEdit: () => edit(schedule),
          onLineUp: () => showLineUp(true),
        }),
        keyGuide(GUIDE),
      ),
    );
  };
}

function onAir({ onAir: match, season, matchId }) {
  const page = `/${address("seasons", season, "matches", matchId)}`;
  const absence = match === null ? "Not on air yet." : "What is on air is not known yet.";
  if (!match) return h("section.panel.on-air", h("p.muted", absence));
  const link = h("a.muted", { href: page }, dotted(season, `Match ${matchId}`));
  return onAirPanel(
    { status: match.status, progress: progress(match), link },
    scoreboard(match),
    match.warnings.map((warning) => h("p.note.small", warning)),
  );
}
