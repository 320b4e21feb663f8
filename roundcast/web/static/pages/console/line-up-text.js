// A line-up as text, a line a round, as it is typed or pasted from a spreadsheet or a message.

const MOST_CHARACTERS = 200;
const HEADER = /^(#|no\.?|rd|round|home( fighter)?)\s*[\t|,;]/i;
const NUMBER = /^(?:r(?:ound|d)?\s*)?(\d+)(?!\d| ?(?:lb|kg))(?:[.):]? *[\t|,;]|[.):]\s*| +|$)/i;
// Between these, a name may hold commas and anything else.
const COLUMNS = /[\t|]/;
const PROSE = /[,;(]|\)\s*$| [-–—] | v\.? | (?:vs|Vs|VS)\.? /;
const WEIGHT_CLASS = /weight\b|^\d+(\.\d+)? ?(lbs?|kg)?$/i;
const GENDER = /^([fmw]|(fe)?male|(wo)?men(['’]s)?)$/i;

export const lineOf = ({ round, home_fighter, away_fighter, weight_class, gender }) =>
  [round, home_fighter, away_fighter, weight_class, gender].join(" | ").replace(/[ |]+$/, "");

/** The `plans`, each `{ round, home_fighter, away_fighter, weight_class, gender }`, and any `problems`. */
export function readLineUp(text, rounds) {
  const [plans, problems] = [[], []];
  let round = 0;
  for (const [index, typed] of text.split("\n").entries()) {
    const line = typed.replace(/^ +/, "").trimEnd();
    if (!line || (!round && HEADER.test(line))) continue;
    const [prefix = "", number] = NUMBER.exec(line) ?? [];
    round = number ? Number(number) : round + 1;
    const cells = line
      .slice(prefix.length)
      .split(COLUMNS.test(line) ? COLUMNS : PROSE)
      .map((cell) => cell.trim());
    const plan = { round, ...fieldsIn(cells, line.includes("|")) };
    const problem = problemWith(plan, cells, plans, rounds);
    if (problem) problems.push(`Line ${index + 1}: ${problem}.`);
    else plans.push(plan);
  }
  return { plans, problems };
}

// The weight class and the gender follow the names, unless it is plain which columns they are.
function fieldsIn(all, isBarred) {
  const told = all.findIndex((cell, index) =>
    index === 3 && isBarred ? !WEIGHT_CLASS.test(cell) : index > 1 && GENDER.test(cell),
  );
  const gender = all[told];
  const cells = all.filter((_, index) => index !== told);
  const found = cells.findIndex((cell) => WEIGHT_CLASS.test(cell));
  const place = found < 0 ? 2 : found;
  const [home_fighter, away_fighter] = cells.filter((_, index) => index !== place);
  const fields = Object.entries({ home_fighter, away_fighter, weight_class: cells[place], gender });
  return Object.fromEntries(fields.filter(([, value]) => value));
}

function problemWith({ round, ...fields }, cells, plans, rounds) {
  if (round < 1 || round > rounds) return `the match has no round ${round}`;
  if (plans.some((plan) => plan.round === round)) return `round ${round} is given twice`;
  if (cells.filter(Boolean).length > Object.keys(fields).length) {
    return "it has more than two fighters, a weight class and a gender. If a name has a comma, separate them with |";
  }
  const isTooLong = cells.some((cell) => cell.length > MOST_CHARACTERS);
  return isTooLong ? `a name has over ${MOST_CHARACTERS} characters` : null;
}
