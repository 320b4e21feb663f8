// Numbers as they are shown. The flat feeds follow the same rules: see web/display.py.

const MISSING = "–";
const MINUS = "−";

/** 0.754 is "75%". Only a certainty reads 0% or 100%. */
export function percent(probability) {
  if (probability == null) return MISSING;
  const whole = Math.round(probability * 100);
  if (whole === 0 && probability > 0) return "<1%";
  if (whole === 100 && probability < 1) return ">99%";
  return `${whole}%`;
}

/** [home, away], which always add up to 100. Only a decided match reads 0% or 100%. */
export function percents(homeWp, decided = true) {
  if (homeWp == null) return [MISSING, MISSING];
  const home = Math.round(homeWp * 100);
  if (home === 0 && (homeWp > 0 || !decided)) return ["<1%", ">99%"];
  if (home === 100 && (homeWp < 1 || !decided)) return [">99%", "<1%"];
  return [`${home}%`, `${100 - home}%`];
}

/** 0.5 is "+0.50". What rounds to zero has no sign. */
export function signed(number, digits = 2) {
  if (number == null) return MISSING;
  const size = Math.abs(number).toFixed(digits);
  if (Number(size) === 0) return size;
  return (number > 0 ? "+" : MINUS) + size;
}

export function fixed(number, digits = 1) {
  return number == null ? MISSING : signed(number, digits).replace("+", "");
}

/** Leverage as a multiple of the average round's: "2.4×". */
export function times(leverage) {
  return leverage == null ? MISSING : `${fixed(leverage, 1)}×`;
}

export const HIGH_LEVERAGE = 2;

/** {wins: 20, losses: 2, draws: 1} is "20–2–1". */
export function record({ wins, losses, draws }) {
  return [wins, losses, ...(draws ? [draws] : [])].join("–");
}

const NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/** Of a rank and the one before it: "Up three, to number four". */
export function movement({ rank, previous_rank: before }) {
  const inWords = (number) => NUMBERS[number] ?? number;
  const place = `number ${inWords(rank)}`;
  if (before == null) return `New, at ${place}`;
  if (before === rank) return `Still ${place}`;
  return `${rank < before ? "Up" : "Down"} ${inWords(Math.abs(before - rank))}, to ${place}`;
}

/** 94 is "1:34". */
export function clock(seconds) {
  if (seconds == null) return MISSING;
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** Whether this view, or summary, is of a bout and not of a match. */
export function isBout(view) {
  return view?.bout_id != null;
}

/** Whether a season, card or pool is named as the demo and the simulators name theirs. */
export function isSimulated(name) {
  return /^(demo(-\d+)?$|simulated\b)/i.test(name ?? "");
}

const METHODS = { ko: "KO/TKO", submission: "Submission", dq: "Disqualification", other: "Stoppage" };

/** How a bout ended: "Split decision", or "KO/TKO, round 2, 1:34". Empty until it has. */
export function boutResult(bout) {
  const wentTheDistance = bout.method === "decision" && !bout.technical;
  const isTimed = bout.result && bout.round && !wentTheDistance;
  const when = isTimed ? [`round ${bout.round}`, bout.time_seconds != null && clock(bout.time_seconds)] : [];
  return [boutMethod(bout), ...when].filter(Boolean).join(", ");
}

/** The same without the round and the time. */
export function boutMethod({ status, result, method, decision, technical }) {
  if (status === "cancelled") return "Cancelled";
  if (!result) return "";
  if (result === "no_contest") return "No contest";
  if (result !== "draw" && method !== "decision") return METHODS[method] ?? "Win";
  const words = [technical && "technical", decision, result === "draw" ? "draw" : "decision"].filter(Boolean).join(" ");
  return words[0].toUpperCase() + words.slice(1);
}
