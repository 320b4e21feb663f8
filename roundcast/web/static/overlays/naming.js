// Whom a typed name means. The rule is that of roundcast/naming.py, which the feeds follow.

import { idFrom } from "./brands.js";

const LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th" };
const APOSTROPHES = /['‘’ʻʼ`´]/g;
const JOINTS = /['‘’ʻʼ`´.]/g;

/** The id of the one athlete of a pool whom `typed` means. `billed` are those of the bout on air. */
export function athleteMeant(source, pool, typed, billed) {
  return idMeant(source, pool, typed, () => {
    const results = source.answer(`/v1/search?${new URLSearchParams({ q: typed, pool })}`)?.results;
    return results ? withDebutants(typed, results, billed) : [];
  });
}

/** The same on a leaderboard, which has every fighter of its season. `billed` are in the match's line-up. */
export function fighterMeant(source, { season, fighters }, typed, billed) {
  return idMeant(source, season, typed, () => withDebutants(typed, fitting(typed, fighters), billed));
}

/** Whoever is yet to fight is in no search, and must not lose their name to somebody who is. */
function withDebutants(typed, results, billed) {
  const all = [...results, ...fitting(typed, billed)];
  return all.filter(({ id }, index) => all.findIndex((one) => one.id === id) === index);
}

/** If several fit there is none, and `source` is told who they are. */
function idMeant(source, unit, typed, search) {
  // Whoever is on air stays there, even if a namesake has a first bout meanwhile.
  const kept = source.memory(JSON.stringify(["meant", unit, typed]));
  const best = kept.id ? [] : meant(typed, search());
  if (best.length === 1) kept.id = best[0].id;
  if (best.length > 1) source.problem = `Several people fit "${typed}". Give more of the name, or an id: ${best.map(toldApart).join("; ")}.`;
  return kept.id;
}

function fitting(typed, rows) {
  return rows.filter(({ name }) => startsWordsOf(name, split(typed)));
}

export function meant(typed, results) {
  const words = split(typed);
  if (!words.length) return [];
  const hasWhole = (name, some) => some.every((word) => wordsOf(name).includes(word));
  const tests = [
    (name) => split(name).join(" ") === words.join(" "),
    (name) => hasWhole(name, words),
    (name) => hasWhole(name, words.slice(0, -1)) && startsWordsOf(name, words),
  ];
  const renamed = results.filter(({ name }) => !startsWordsOf(name, words));
  const fits = tests.find((test) => results.some(({ name }) => test(name)));
  return [...results.filter(({ name }) => fits?.(name)), ...(fits === tests[0] ? [] : renamed)];
}

/** Of choices with a `key` and a `name`, the one that was typed: `Light Heavy` is `light-heavyweight`. */
export function choiceMeant(choices, typed) {
  const squashed = (text) => split(text ?? "").join("");
  const spelt = (wanted) => choices.find(({ key, name }) => [key, name].map(squashed).includes(wanted));
  return spelt(squashed(typed)) ?? spelt(`${squashed(typed)}weight`);
}

/** Not by their records: a search is never delayed, so one could give a result away. */
function toldApart(one) {
  return `${one.name} (${[one.team, one.division, `id ${one.id}`].filter(Boolean).join(", ")})`;
}

function startsWordsOf(name, words) {
  return words.every((word) => wordsOf(name).some((own) => own.startsWith(word)));
}

/** `T.J. O'Neil` has `tj` and `neil` too. */
function wordsOf(name) {
  return [name, name.replace(JOINTS, ""), name.replace(JOINTS, " ")].flatMap(split);
}

function split(name) {
  const letters = idFrom(name.replace(APOSTROPHES, "")).normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return letters.replace(/[łøđðħıæœþ]/g, (letter) => LETTERS[letter]).split(/[\s\-‐–—_.,()/"“”]+/).filter(Boolean);
}
