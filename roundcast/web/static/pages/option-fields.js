// An overlay's options as fields. What is typed is kept as it is, and judged by the overlay's rules.

import { OptionError, readOptions } from "../overlays/options.js";
import { h } from "./dom.js";
import { capitalised, field, select, sentence } from "./parts.js";

/** The options that choose a contest. */
export const SOURCE_OPTIONS = ["channel", "season", "match", "card", "bout"];

let descriptions;
let isAsking = false;

/** What overlays.json holds. Until it has come, this asks for it and `onArrival` is called. */
export function describedOverlays(onArrival) {
  if (!descriptions && !isAsking) askForDescriptions(onArrival);
  return descriptions;
}

async function askForDescriptions(onArrival) {
  isAsking = true;
  const answer = fetch("/static/overlays.json").then((response) => response.json());
  // Without an answer, it is asked again when the connection's return redraws the page.
  descriptions = await answer.catch(() => undefined);
  isAsking = false;
  if (descriptions) onArrival();
}

const usualOf = (name, defaults) => String(defaults[name] ?? descriptions.options[name].default ?? "");

/** Why an overlay would refuse this text, or null. Ids are chosen from menus, and never judged. */
function problemWith(name, text) {
  const option = descriptions.options[name];
  if (option.type === "text" && !option.pattern) return null;
  try {
    readOptions({ [name]: text }, { options: { [name]: option }, defaults: {} });
    return null;
  } catch (error) {
    if (error instanceof OptionError) return sentence(error.message);
    throw error;
  }
}

/**
 * `{ options }` as a URL spells them, without those left at their defaults, or else `{ problem }`.
 * Nothing is made of the rest when one is mistaken: that one may be the delay.
 */
export function spelled(names, typed, defaults = {}) {
  const problem = names.map((name) => problemWith(name, typed[name])).find(Boolean);
  if (problem) return { problem };
  const pairs = names.flatMap((name) => {
    const { type } = descriptions.options[name];
    const text = String(typed[name] ?? "").trim();
    const value = text && type === "number" ? String(Number(text)) : text;
    if (!value || value === usualOf(name, defaults)) return [];
    return [[name, type === "color" ? value.replace("#", "") : value]];
  });
  return { options: Object.fromEntries(pairs) };
}

export function optionField(name, text, set, defaults = {}) {
  const { title, type, about, choices } = descriptions.options[name];
  const usual = usualOf(name, defaults);
  const onEdit = ({ target }) => set(target.value);
  if (type === "choice") return field(title, select(choices.map(labelled), text || usual, set));
  if (type === "color") return field(title, h("input", { type, value: text || usual, oninput: onEdit }));
  const problem = problemWith(name, text);
  // A field of type number would report "30s" as blank, and so as no delay.
  const input = h("input", {
    value: text,
    oninput: onEdit,
    inputmode: type === "number" ? "decimal" : null,
    placeholder: usual,
    title: about,
    autocomplete: "off",
    "aria-invalid": Boolean(problem),
  });
  return h(
    "div.field",
    field(name === "delay" ? `${title}, seconds` : title, input),
    problem && h("small.bad", { role: "alert" }, problem),
  );
}

/** A menu in which something that was chosen earlier still shows, though it is no longer offered. */
export function menu(label, choices, value, set) {
  const isOffered = choices.some((choice) => [choice].flat()[0] === value);
  return field(label, select(isOffered || !value ? choices : [...choices, value], value, set));
}

export function poolField(views, pool, set) {
  const pools = poolsOf(views);
  return (pools.length > 0 || Boolean(pool)) && menu("Pool", [["", "None"], ...pools], pool, set);
}

export const poolsOf = (views) => (views.read("pools")?.pools ?? []).map(({ sport, pool }) => `${sport}/${pool}`);

function labelled(choice) {
  return [choice, choice === "wpa" ? "WPA" : capitalised(choice.replace("-", " "))];
}
