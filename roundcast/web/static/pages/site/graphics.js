// Every overlay and feed, with its options and the URL that they make.

import { h } from "../dom.js";
import { seasonIds } from "../frame.js";
import { capitalised, field, select, versus } from "../parts.js";
import { heading, panel } from "./layout.js";

// These are set once for all overlays. The rest are set on each.
const SHARED = ["home_color", "away_color", "accent", "theme", "delay"];
const OF_MATCH = ["season", "match"];
const OF_BOUT = ["card", "bout"];
const SOURCE = [...OF_MATCH, ...OF_BOUT];
const FORMATS = ["json", "csv", "xml"];
const FEEDS = [
  ["match", "One match, with its last round", SOURCE],
  ["rounds", "A match’s rounds", SOURCE],
  ["next-round", "Each result that the next round can have", OF_MATCH],
  ["matches", "A season’s matches", ["season"]],
  ["fighters", "Fighters by WPA", ["season"]],
  ["clutch", "Fighters by clutch", ["season"]],
  ["teams", "The standings", ["season"]],
  ["bout", "One bout, with its last round", OF_BOUT],
  ["bout-rounds", "A bout’s rounds", OF_BOUT],
  ["scorecards", "A bout’s judges and their points", OF_BOUT],
  ["tape", "A bout’s two athletes", OF_BOUT],
  ["running-order", "A card’s bouts", ["card"]],
];

let described;
let isAsking = false;

export function graphicsPage(page, season = "", match = "") {
  const { views, choices, choose } = page;
  const listings = ["live", "pools", "seasons", "cards"].map((name) => views.read(name));
  if (listings.includes(undefined)) return null;
  if (!described) return void describeOverlays(choose);
  const shared = { season, match, ...choices.shared };
  const setShared = (changes) => choose({ shared: { ...shared, ...changes } });
  const pools = (views.read("pools")?.pools ?? []).map(({ sport, pool }) => `${sport}/${pool}`);
  const isIdle = !shared.match && !shared.bout && !views.read("live")?.count && !cardsOf(views).some((card) => card.current);
  const settings = panel(
    "For every URL",
    null,
    h(
      "div.fields",
      sourceFields(views, shared, setShared),
      SHARED.map((name) =>
        optionField(name, shared[name], (value) => setShared({ [name]: value })),
      ),
    ),
    isIdle &&
      h(
        "p.note",
        "Nothing is live, so some previews are empty. Choose a match or a bout to see them.",
      ),
  );
  const about = "In OBS, add a browser source of 1920 × 1080 with one of these URLs.";
  const cards = Object.keys(described.overlays).map((name) =>
    overlayCard(name, shared, pools, page),
  );
  const body = [
    heading("Overlays and feeds", about),
    settings,
    h("div.columns", cards),
    feeds(shared, pools, page),
    otherTools(),
  ];
  return { title: "Overlays", body };
}

async function describeOverlays(choose) {
  if (isAsking) return;
  isAsking = true;
  const answer = fetch("/static/overlays.json").then((response) => response.json());
  // Without an answer, it is asked again when the connection's return redraws the page.
  described = await answer.catch(() => undefined);
  isAsking = false;
  if (described) choose({});
}

/** The newest first. */
function cardsOf(views) {
  return [...(views.read("cards")?.cards ?? [])].sort((a, b) => (b.date ?? "").localeCompare(a.date ?? ""));
}

function sourceFields(views, { season, match, card = "", bout = "" }, set) {
  // A URL names a season or a card, and never both.
  const setUnit = (unit) => set({ season: "", match: "", card: "", bout: "", ...unit });
  const cards = cardsOf(views).map((entry) => entry.card);
  const bouts = ((card && views.read("cards", card)?.bouts) || [])
    .filter((summary) => summary.red)
    .map((summary) => [summary.bout_id, `${summary.red.name} v ${summary.blue.name}`]);
  const matches = (season && views.read("seasons", season, "matches")?.matches) || [];
  const named = matches.map((summary) => [
    summary.match_id,
    `${summary.match_id}: ${versus(summary)}`,
  ]);
  return [
    field(
      "Season",
      select([["", "Any"], ...seasonIds(views)], season, (id) => setUnit({ season: id })),
    ),
    field(
      "Match",
      select([["", "The live one"], ...named], match, (id) => set({ match: id })),
    ),
    field(
      "Card",
      select([["", "Any"], ...cards], card, (id) => setUnit({ card: id })),
    ),
    field(
      "Bout",
      select([["", "The live one"], ...bouts], bout, (id) => set({ bout: id })),
    ),
  ];
}

function optionField(name, value, set, usual = described.options[name].default ?? "") {
  const { title, type, about, choices, min, max, step } = described.options[name];
  // What is left at its default stays out of the URL.
  const choose = (chosen) => set(chosen === String(usual) ? "" : chosen);
  const onchange = ({ target }) => target.reportValidity() && choose(target.value);
  const shown = value || usual;
  if (type !== "choice") {
    // Not `value`: a redraw must leave alone what is still being typed.
    return field(
      name === "delay" ? `${title}, seconds` : title,
      h("input", { type, min, max, step, title: about, initial: shown, onchange }),
    );
  }
  const labelled = choices.map((choice) => [
    choice,
    choice === "wpa" ? "WPA" : capitalised(choice.replace("-", " ")),
  ]);
  return field(title, select(labelled, shown, choose));
}

function urlOf(path, options) {
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries(options)) {
    const isColor = described.options[name].type === "color";
    if (value) url.searchParams.set(name, isColor ? value.replace("#", "") : value);
  }
  return url.href;
}

const only = (names, options) => Object.fromEntries(names.map((name) => [name, options[name]]));

function overlayCard(name, shared, pools, page) {
  const { title, about, options: names, defaults } = described.overlays[name];
  const own = page.choices[name] ?? {};
  const options = only(names, { ...shared, ...own });
  const control = (option) => {
    const set = (value) => page.choose({ [name]: { ...own, [option]: value } });
    if (option !== "pool") return optionField(option, own[option], set, defaults[option]);
    return pools.length > 0 && field("Pool", select([["", "None"], ...pools], own.pool, set));
  };
  // A preview does not wait out the delay. Its key makes a new frame, which adds no history.
  const src = urlOf(`/overlays/${name}`, { ...options, delay: "" });
  return h(
    "section.panel",
    { "aria-label": title },
    h("iframe.preview", {
      key: src,
      src,
      title: `Preview of ${title}`,
      loading: "lazy",
      tabindex: -1,
    }),
    h("div", h("h2", title), h("p.muted.small", about)),
    copyable(title, urlOf(`/overlays/${name}`, options), page),
    h(
      "div.fields",
      names.filter((option) => ![...SHARED, ...SOURCE].includes(option)).map(control),
    ),
  );
}

function copyable(title, url, { choices, choose }) {
  async function copy({ currentTarget: button }) {
    button.parentNode.firstChild.select();
    // The clipboard API is for HTTPS and localhost only, and a venue's network has neither.
    if (navigator.clipboard) await navigator.clipboard.writeText(url);
    else document.execCommand("copy");
    choose({ copied: url });
  }
  return h(
    "div.copyable",
    h("input", { readonly: true, value: url, "aria-label": `URL of ${title}` }),
    h("button", { onclick: copy }, choices.copied === url ? "Copied" : "Copy"),
    h("a.button", { href: url, target: "_blank" }, "Open"),
  );
}

function feeds(shared, pools, page) {
  const { format = FORMATS[0] } = page.choices;
  const row = (name, about, options) =>
    h(
      "li",
      h("span", about),
      copyable(about, urlOf(`/feeds/${name}.${format}`, { ...options, delay: shared.delay }), page),
    );
  const formats = select(
    FORMATS.map((id) => [id, id.toUpperCase()]),
    format,
    (id) => page.choose({ format: id }),
  );
  return panel(
    "Data feeds",
    h("label.switcher", h("span", "Format"), formats),
    h("p.muted", "Flat rows with display-ready text, for vMix and other tools that poll a URL."),
    h(
      "ul.feeds",
      FEEDS.map(([name, about, names]) => row(name, about, only(names, shared))),
      pools.map((pool) => row("ranking", `The ranking of ${pool}`, { pool })),
    ),
  );
}

function otherTools() {
  const api = h("a", { href: "/openapi.json" }, "OpenAPI document");
  return panel(
    "CasparCG, OGraf and your own graphics",
    null,
    h(
      "p.muted",
      "To save an overlay as a CasparCG template and an OGraf package, run ",
      h("code", `roundcast graphics --url ${location.origin}`),
      ". The ",
      api,
      " describes every view and stream.",
    ),
  );
}
