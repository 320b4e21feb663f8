// Events in the scorer's words.

import { counted, day, dotted, methodName, pointsOf, teamOf, versus, winnerOf } from "../parts.js";
import { describeEntries, entrySubject } from "./cards/wording.js";
import { isOfBout } from "./facts.js";
import { isAward } from "./scorecard.js";

const RULINGS = {
  official: "Made official",
  abandoned: "Abandoned",
  cancelled: "Cancelled",
  open: "Reopened",
};

/** "Boston 4–0": the winner's points first, as an announcer reads them. */
export function outcome(result, teams) {
  const side = winnerOf(result);
  if (!side) return `Even ${pointsOf(result)}`;
  const points = [result.home_points, result.away_points].sort((a, b) => b - a);
  return `${teamOf(teams, side)} ${points.join("–")}`;
}

export function fighters({ home_fighter, away_fighter }) {
  return (home_fighter || away_fighter) && `${home_fighter || "?"} v ${away_fighter || "?"}`;
}

export function subject(event) {
  if (isOfBout(event)) return entrySubject(event);
  if (!event.round) return `match ${event.match_id}`;
  return isAward(event) ? "the award" : `round ${event.round}`;
}

/** Who meets whom in the match or bout that this event is about. */
export function contestOf(event, ledger) {
  const schedule = ledger.scheduleOf(event);
  return schedule?.red ? `${schedule.red.name} v ${schedule.blue.name}` : versus(schedule);
}

/** The events of one action, or of one moment. Of a match's, the last speaks for all. */
export function describeAll(events, ledger) {
  const last = events.at(-1);
  return isOfBout(last) ? describeEntries(events, ledger) : describe(last, ledger.scheduleOf(last));
}

export function describe(event, teams) {
  switch (event.type) {
    case "round_result": {
      if (isAward(event)) return `Award: ${outcome(event, teams)}`;
      const details = dotted(outcome(event, teams), methodName(event.method), fighters(event));
      return `Round ${event.round}: ${details}`;
    }
    case "round_voided":
      return `Round ${event.round} voided`;
    case "match_hold":
      if (event.through_round === null) return "Results released";
      return `Hold after round ${event.through_round}`;
    case "match_status": {
      const verdict =
        event.winner === "draw" ? "a draw" : `${teamOf(teams, event.winner ?? "")} won`;
      return dotted(RULINGS[event.status], event.winner && verdict);
    }
    default:
      return dotted(versus(event), event.rounds && counted(event.rounds, "round"), day(event.date));
  }
}
