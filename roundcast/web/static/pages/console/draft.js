// The round that the scorer is filling in.

import { SIDES, winnerOf } from "../parts.js";
import { recall } from "./memory.js";
import { isAward, isResult } from "./scorecard.js";

/** The usual results, by the winner's margin. */
export const METHODS = { 1: "decision", 2: "knockdown", 3: "two knockdowns", 4: "ko/tko" };
const TEN = 10;

export class Draft {
  /** Whether the scorer has begun. From then on it keeps its round, whatever others enter. */
  isBegun = false;

  constructor(card, round, preset = {}) {
    this.round = round;
    /** The version that this one would replace. */
    this.basis = card.round(round);
    this.isCorrection = isResult(this.basis);
    /** Starts as the whole result, so that a correction keeps what a feed sent besides. */
    this.fields = { ...preset, ...(this.isCorrection && this.basis) };
    const example = this.isCorrection ? this.basis : card.fought.at(-1);
    this.isTenPointMust = example ? looksTenPointMust(example) : Boolean(recall("ten-point"));
  }

  get isAward() {
    return isAward(this.fields);
  }

  get isDisqualification() {
    return /\b(d\.?s?q|disq\w*)\b/i.test(this.fields.method ?? "");
  }

  get isComplete() {
    return SIDES.every((side) => Number.isInteger(this.fields[`${side}_points`]));
  }

  /** Home points less away points, or null before there are any. */
  get margin() {
    return this.isComplete ? this.fields.home_points - this.fields.away_points : null;
  }

  get winner() {
    return this.isComplete ? winnerOf(this.fields) : null;
  }

  set(fields) {
    Object.assign(this.fields, fields);
    this.isBegun = true;
  }

  pointsAt(margin) {
    const [home, away] = [Math.max(margin, 0), Math.max(-margin, 0)];
    if (this.isTenPointMust) return { home_points: TEN - away, away_points: TEN - home };
    return { home_points: home, away_points: away };
  }

  setMargin(margin) {
    // Swapping the winner leaves the way of winning as it was.
    const keepsMethod = this.isDisqualification || Math.abs(margin) === Math.abs(this.margin ?? 0);
    if (!keepsMethod) this.set({ method: METHODS[Math.abs(margin)] });
    this.set(this.pointsAt(margin));
  }

  setDisqualification(isOn) {
    this.set({ method: isOn ? "dq" : METHODS[Math.abs(this.margin)] });
  }

  setTenPointMust(isOn) {
    this.isTenPointMust = isOn;
    this.set(this.isComplete && Math.abs(this.margin) <= TEN ? this.pointsAt(this.margin) : {});
  }

  setFighter(side, name, id) {
    this.set({ [`${side}_fighter`]: name, [`${side}_fighter_id`]: id });
  }

  get event() {
    const given = Object.entries(this.fields)
      .map(([name, value]) => [name, typeof value === "string" ? value.trim() : value])
      .filter(([, value]) => value !== undefined && value !== "");
    return { ...Object.fromEntries(given), type: "round_result", round: this.round };
  }
}

function looksTenPointMust({ home_points, away_points }) {
  return Math.max(home_points, away_points) >= TEN - 1 && Math.min(home_points, away_points) > 0;
}
