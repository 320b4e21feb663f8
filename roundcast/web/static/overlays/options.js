// An overlay's options, checked against their descriptions in overlays.json.

export class OptionError extends Error {}

/** Every option's value. A blank one takes its default. */
export function readOptions(given, { options, defaults }) {
  const values = {};
  for (const [name, option] of Object.entries(options)) {
    const text = String(given[name] ?? "").trim();
    values[name] = text ? READERS[option.type](text, option, refuser(name, text)) : (defaults[name] ?? option.default);
  }
  if (values.match && !values.season) throw new OptionError("match needs a season, as in season=2026&match=6");
  return values;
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
