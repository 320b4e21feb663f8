// The pages for people: which address shows which, and the links between them.

import { isSimulated } from "../../format.js";
import { h, render } from "../dom.js";
import { Views, address, partsOf, route, seasonIds, setTitle, showConnection } from "../frame.js";
import { empty } from "../parts.js";
import { Answers } from "./answers.js";
import { boutPage } from "./bout.js";
import { boxerPage, boxingRankingPage } from "./boxing.js";
import { cardPage, cardsPage } from "./cards.js";
import { fighterPage, leaderboardPage } from "./fighters.js";
import { boutGraphicsPage, graphicsPage } from "./graphics.js";
import { homePage } from "./home.js";
import { matchPage } from "./match.js";
import { matchupPage } from "./matchup.js";
import { mmaAthletePage, mmaRankingPage } from "./mma.js";
import { matchesPage, standingsPage } from "./season.js";

// A page is a function of `{ views, answers, choices, choose }` and of the address's `*` parts. It
// returns `{ title, body }`, or nothing while its views are on their way.
const PAGES = [
  ["", "Live", homePage],
  ["cards", "Cards", cardsPage],
  ["cards/*", "Cards", cardPage],
  ["cards/*/bouts/*", "Cards", boutPage],
  ["matches", "Matches", matchesPage],
  ["seasons/*/matches", "Matches", matchesPage],
  ["seasons/*/matches/*", "Matches", matchPage],
  ["teams", "Standings", standingsPage],
  ["seasons/*/teams", "Standings", standingsPage],
  ["fighters", "Fighters", leaderboardPage],
  ["seasons/*/fighters", "Fighters", leaderboardPage],
  ["seasons/*/fighters/*", "Fighters", fighterPage],
  ["boxing", "Boxing", boxingRankingPage],
  ["boxing/*/ranking", "Boxing", boxingRankingPage],
  ["boxing/*/ranking/*", "Boxing", boxingRankingPage],
  ["boxing/*/athletes/*", "Boxing", boxerPage],
  ["boxing/*/matchups/*/*", "Boxing", (...page) => matchupPage("boxing", ...page)],
  ["mma", "MMA", mmaRankingPage],
  ["mma/*/ranking", "MMA", mmaRankingPage],
  ["mma/*/ranking/*", "MMA", mmaRankingPage],
  ["mma/*/athletes/*", "MMA", mmaAthletePage],
  ["mma/*/matchups/*/*", "MMA", (...page) => matchupPage("mma", ...page)],
  ["overlays", "Overlays", graphicsPage],
  ["overlays/*/*", "Overlays", graphicsPage],
  ["overlays/cards/*/bouts/*", "Overlays", boutGraphicsPage],
];

const views = new Views(drawSoon);
let visit;
let isDue = false;

function find(parts) {
  for (const [pattern, section, page] of PAGES) {
    const wanted = pattern.split("/").filter(Boolean);
    const fits = wanted.every((part, index) => part === "*" || part === parts[index]);
    if (fits && wanted.length === parts.length) {
      return { section, page, ids: parts.filter((_, index) => wanted[index] === "*") };
    }
  }
  return { page: unknownPage, ids: [] };
}

function unknownPage() {
  const home = h("a.button", { href: "#/" }, "See what is live");
  return { title: "Not found", body: empty("No such page", "Check the address.", home) };
}

function navigation({ section, season }) {
  const hasSeasons = seasonIds(views).length > 0;
  const ofSeason = (name) =>
    hasSeasons && (season ? address("seasons", season, name) : address(name));
  const links = {
    Live: "#/",
    Cards: address("cards"),
    Matches: ofSeason("matches"),
    Standings: ofSeason("teams"),
    Fighters: ofSeason("fighters"),
    Boxing: address("boxing"),
    MMA: address("mma"),
    Overlays: address("overlays"),
    Console: "/console",
    Control: "/control",
  };
  return Object.entries(links).map(
    ([name, href]) =>
      href && h("a", { href, "aria-current": name === section ? "page" : null }, name),
  );
}

function simulatedNote() {
  const names = new Set(views.shown.map((path) => partsOf(path)[1]).filter(isSimulated));
  const words = `Simulated data, with invented names: ${[...names].join(", ")}.`;
  return names.size > 0 && h("p.note", words);
}

function draw() {
  const { page, ids, answers, choices } = visit;
  const choose = (changes) => {
    Object.assign(choices, changes);
    draw();
  };
  const shown = views.during(() => page({ views, answers, choices, choose }, ...ids));
  render(document.querySelector("nav"), navigation(visit));
  const main = document.querySelector("main");
  render(main, shown && simulatedNote(), shown?.body);
  main.classList.toggle("stale", ["offline", "down"].includes(views.state));
  setTitle(shown?.title);
  showConnection(views.state);
}

// One round changes several views at once.
function drawSoon() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    draw();
  });
}

route((parts) => {
  const season = parts[0] === "seasons" && parts[1];
  visit = { ...find(parts), season, answers: new Answers(drawSoon), choices: {} };
  draw();
});
addEventListener("resize", drawSoon);
