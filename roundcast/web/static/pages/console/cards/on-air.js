// What the audience sees of a bout: its public view, and nothing else.

import { boutResult } from "../../../format.js";
import { h } from "../../dom.js";
import { address } from "../../frame.js";
import { chances } from "../../parts.js";
import { onAirPanel } from "../on-air-panel.js";
import { shortJudgeName, totalPoints } from "./wording.js";

export function onAir({ onAir: view, card }) {
  const toCard = h("a.muted", { href: address("cards", card), title: card }, "Running order");
  if (!view?.red) {
    const why = view === undefined ? "What is on air is not known." : "Not on air yet.";
    return h("section.panel.on-air", h("div.row.apart.small", h("span.muted", why), toCard));
  }
  const progress = view.status === "live" ? `Round ${view.round}` : boutResult(view);
  const totals = view.totals.map((total) =>
    h("span", `${shortJudgeName(total.judge)} ${totalPoints(total)}`),
  );
  const { status } = view;
  return onAirPanel(
    { status, progress: status === "cancelled" ? undefined : progress, link: toCard },
    h(
      "div.scoreboard",
      h("span.team.home", view.red.name),
      h("span.muted", "v"),
      h("span.team.away", view.blue.name),
      chances(view.red_wp, Boolean(view.result)),
    ),
    h("p.small.muted.shown", totals.length ? totals : "No cards"),
  );
}
