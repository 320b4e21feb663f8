// When two names are one person's, or one team's.

import { idFrom } from "../../overlays/brands.js";

// Letters that Unicode does not take apart into a plain letter and a mark.
const PLAIN_LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th" };
// Unicode counts two of these as letters, and makes a mark of the third.
const APOSTROPHES = /[ʻʼ´]/g;

export const idOf = (athlete) => athlete.id || idFrom(athlete.name);

/** Without regard to case, accents on Latin letters, invisible characters, spaces or punctuation. */
export const isSameName = (one, other) => nameKey(one) === nameKey(other);

function nameKey(name) {
  const letters = idFrom(name.replace(APOSTROPHES, ""))
    .normalize("NFKD")
    .replace(/[^\p{L}\p{M}\p{N}]|\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/(\p{Script=Latin})\p{M}*/gu, (_, letter) => PLAIN_LETTERS[letter] ?? letter);
  return letters || idFrom(name);
}
