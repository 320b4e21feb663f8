// An overlay's options, checked against their descriptions in overlays.json.

export class OptionError extends Error {}

/** Every option's value. A blank one takes its default, but for a colour that a brand may give. */
export function readOptions(given, { options, defaults }) {
  const values = {};
  for (const [name, option] of Object.entries(options)) {
    values[name] = readOption(name, given[name], option) ?? defaults[name] ?? (option.branded ? undefined : option.default);
  }
  if (values.match && !values.season) throw new OptionError("match needs a season, as in season=2026&match=6");
  if (values.bout && !values.card) throw new OptionError("bout needs a card, as in card=fight-night&bout=3");
  if (values.season && values.card) throw new OptionError("give a season or a card, not both");
  return values;
}

/** Refuse what was meant as an option and is none. A host's own fields, such as f0, are let be. */
export function checkNames(given, { options }) {
  if (typeof given !== "object" || Array.isArray(given)) throw new OptionError("the data must be an object of options");
  for (const name of Object.keys(given)) {
    const lower = name.trim().toLowerCase();
    if (hidesDelay(given[name], options)) throw new OptionError(`delay must be an option of its own, not part of "${name}"`);
    const meant = isMeantAsDelay(name, options) ? "delay" : Object.keys(options).find((known) => known === lower.replace(/[- ]/g, "_"));
    if (meant && meant !== name) throw new OptionError(`There is no option "${name}". Did you mean "${meant}"?`);
  }
}

/** Whether this data holds something meant as a delay, that cannot be read as one. */
export function isDelayUnread(given, { options }) {
  if (typeof given !== "object" || Array.isArray(given)) return mentionsDelay(JSON.stringify(given), { options });
  const readable = readableOptions(given, { options });
  const isUnread = ([name, value]) => hidesDelay(value, options) || (isMeantAsDelay(name, options) && !(name in readable));
  return Object.entries(given).some(isUnread);
}

export function mentionsDelay(text, { options }) {
  return text.split(/[^a-z]+/i).some((word) => isMeantAsDelay(word, options));
}

function isMeantAsDelay(name, options) {
  return new RegExp(options.delay.misspelt).test(name.toLowerCase().replace(/[^a-z]/g, ""));
}

/** As in `_=1?delay=30`, or `{"data": {"delay": 30}}`. */
function hidesDelay(value, options) {
  if (typeof value === "string") return /(^|[?;,&#{])\s*"?delay"?\s*[=:]/i.test(value);
  return Object.entries(value ?? {}).some(([name, inner]) => isMeantAsDelay(name, options) || hidesDelay(inner, options));
}

/** Those of the given options that are right in themselves. */
export function readableOptions(given, { options }) {
  const isReadable = ([name, value]) => {
    try {
      readOption(name, value, options[name]);
      return true;
    } catch (error) {
      if (error instanceof OptionError) return false;
      throw error;
    }
  };
  return Object.fromEntries(Object.entries(given).filter(([name]) => Object.hasOwn(options, name)).filter(isReadable));
}

/** Options from a list of names and values, in which the last of two delays would win unseen. */
export function fromPairs(pairs) {
  if (pairs.filter(([name]) => name === "delay").length > 1) throw new OptionError("delay is given twice");
  return Object.fromEntries(pairs);
}

/** The options in this page's address. */
export function inAddress() {
  // The # of home_color=#ff0000 starts a fragment, which would swallow the options after it.
  const isCutShort = location.search.endsWith("=");
  if (!isCutShort && /delay/i.test(location.hash)) throw new OptionError("delay must come before the #");
  return fromPairs([...new URLSearchParams(isCutShort ? location.search + location.hash : location.search)]);
}

function readOption(name, value, option) {
  const text = (value && typeof value === "object" ? JSON.stringify(value) : String(value ?? "")).trim();
  return text ? READERS[option.type](text, option, refuser(name, text)) : undefined;
}

function refuser(name, text) {
  return (rule) => {
    throw new OptionError(`${name} must be ${rule}, not "${text}"`);
  };
}

const READERS = {
  text: (text, { pattern, example }, refuse) =>
    !pattern || new RegExp(`^${pattern}$`).test(text) ? text : refuse(`like ${example}`),
  choice: (text, { choices }, refuse) =>
    choices.includes(text.toLowerCase()) ? text.toLowerCase() : refuse(`one of ${choices.join(", ")}`),
  number: (text, { min, max }, refuse) =>
    Number(text) >= min && Number(text) <= max ? Number(text) : refuse(`a number from ${min} to ${max}`),
  color: (text, _option, refuse) =>
    [`#${text}`, text].find((color) => CSS.supports("color", color)) ?? refuse("hex digits or a colour's name"),
};
