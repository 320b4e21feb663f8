// The last step before a result airs: all that will be shown, and what speaks against it.

import { h } from "../../dom.js";
import { counted, day } from "../../parts.js";
import { ask } from "../questions.js";
import { CORNERS } from "./bout.js";
import { bringIntoView } from "../controls.js";
import { isTooFarAhead } from "./dates.js";
import { officialTotals, resultOf, unscoredRounds, verdictOf } from "./tally.js";
import { judgeName, outcome, totalPoints, verdictInWords } from "./wording.js";

export async function announce(desk, draft) {
  const preview = () => previewOf(desk, desk.bout.after(desk.endingEdits(draft)));
  const shown = preview();
  const title = desk.bout.ending ? "Put this result on air instead?" : "Announce this result?";
  const yes = isTooFarAhead(desk.bout.schedule.date) ? "Move to today and announce" : "Announce";
  if (!(await ask(title, shown, { no: "Not yet", yes }))) return;
  // The dialog may stay open until the ring announcer speaks, and a card may change meanwhile.
  if (JSON.stringify(preview()) === JSON.stringify(shown)) {
    desk.announce(desk.endingEdits(draft));
    bringIntoView(".ring");
  } else {
    desk.tell("Not announced: the bout changed meanwhile. Check it again.", "bad");
    bringIntoView(".news");
  }
}

function previewOf(desk, bout) {
  const { sport, pool } = bout.schedule;
  const effects = [
    officialTotals(bout).length > 0 && "Every judge’s card becomes public.",
    pool ? `It goes into both careers in ${sport}/${pool}.` : "It goes into no careers.",
  ];
  return [
    h("div.preview", h("span.badge.live", "Will air"), headline(bout), judgesTotals(bout)),
    doubts(desk, bout).map((doubt) => h("p.note", doubt)),
    h("p.muted", effects.filter(Boolean).join(" ")),
  ];
}

/** As the ring announcer reads them out. */
export function judgesTotals(bout) {
  const totals = officialTotals(bout);
  const total = (one) => h("div", h("dt", judgeName(one.judge)), h("dd", totalPoints(one)));
  return totals.length > 0 && h("dl.totals", totals.map(total));
}

/** An ended bout's result, in its winner's colour. */
export function headline(bout) {
  const result = resultOf(bout);
  const winner = CORNERS.find((corner) => corner === result.result);
  return h("p.headline", { class: winner }, outcome(result, bout));
}

function doubts(desk, bout) {
  const isWithIt = (round) => desk.cardsOfEnding.some(({ event }) => event.round === round);
  const unsaved = desk.unsavedRounds.filter((round) => !isWithIt(round));
  const [verdict, unscored] = [verdictOf(bout), unscoredRounds(bout)];
  const isDecision = bout.ending.method === "decision";
  const { date } = desk.bout.schedule;
  return [
    isTooFarAhead(date) &&
      `This bout is dated ${day(date)}, and one over two days ahead can have no result. Announcing moves it to today, ${day(bout.schedule.date)}.`,
    unsaved.length > 0 && `You have not saved the cards of round ${unsaved.join(", ")}.`,
    isDecision && unscored.length > 0 && `Cards are missing for round ${unscored.join(", ")}.`,
    isDecision && differs(bout, verdict) && `The cards give: ${verdictInWords(verdict, bout)}.`,
    bout.roundsOver < bout.rounds &&
      isDecision &&
      !bout.isTechnical &&
      `The last bell has not rung: ${counted(bout.rounds - bout.roundsOver, "round")} to go.`,
  ].filter(Boolean);
}

/** Whether the cards give another result than the announced decision. */
export function differs({ ending }, verdict) {
  if (!verdict || ending.method !== "decision") return false;
  return (
    verdict.result !== ending.result || verdict.decision !== (ending.decision ?? verdict.decision)
  );
}
