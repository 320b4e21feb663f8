// The screen for scoring one bout.

import { h } from "../../dom.js";
import { address, setTitle } from "../../frame.js";
import { BrandsScreen } from "../brands.js";
import { dropFocusAfterActing, keyGuide } from "../keyboard.js";
import { news, opening } from "../news.js";
import { Booking } from "./booking.js";
import { bookingForm } from "./booking-form.js";
import { usualPlan } from "./card-desk.js";
import { cardsForm } from "./cards-form.js";
import { button } from "../controls.js";
import { endingForm } from "./ending-form.js";
import { entries } from "./entries.js";
import { GUIDE } from "./keys.js";
import { onAir } from "./on-air.js";
import { ring } from "./ring.js";
import { sheet } from "./sheet.js";
import { warnings } from "./warnings.js";
import { billing } from "./wording.js";

export function boutScreen(desk) {
  const brands = new BrandsScreen(desk);
  let booking = null;
  function edit(bout) {
    booking = bout && new Booking(desk, bout.schedule ?? usualPlan(), bout);
    desk.onChange();
    scrollTo(0, 0);
  }

  return (views) => {
    desk.see(views.read("cards", desk.card, "bouts", desk.boutId));
    desk.seeCard(views.read("cards", desk.card));
    if (!desk.ledger.knows(desk.path)) return opening(views, "bout");
    const { bout } = desk;
    setTitle(`Scoring ${billing(bout)}`);
    if (booking) return bookingForm(booking, views, () => edit(null));
    if (brands.isOpen) return brands.describe(views);
    if (!bout.schedule) return unscheduled(desk, () => edit(bout));
    const isUnderWay = ["live", "awaiting_decision"].includes(bout.status);
    const hasBegun = isUnderWay || bout.status === "final";
    const hasCardsToGive = bout.status === "live" || (isUnderWay && !bout.isScored(bout.rounds));
    return h(
      "div.desk.bout",
      { onclick: dropFocusAfterActing },
      onAir(desk),
      h(
        "div.stack.work",
        desk.endingDraft
          ? endingForm(desk, bout)
          : [
              ring(desk, bout),
              (hasCardsToGive || (hasBegun && desk.hasChosen)) && cardsForm(desk, bout),
            ],
        // After the last bell, the tally is what the scorer works on.
        hasBegun && !hasCardsToGive && sheet(desk, bout),
      ),
      h(
        "div.stack.aside",
        news(desk),
        warnings(desk, bout),
        hasCardsToGive && sheet(desk, bout),
        entries(desk, bout, brands, () => edit(bout)),
        keyGuide(GUIDE),
      ),
    );
  };
}

function unscheduled(desk, onSchedule) {
  return h(
    "section.panel.empty",
    h("h1", `Bout ${desk.boutId} of ${desk.card} has no schedule`),
    h("p", "Whatever has been sent about it waits for one."),
    h(
      "div.row",
      h("a.button", { href: address("cards", desk.card) }, "Back to the card"),
      button("Schedule it", onSchedule, { class: "primary" }),
    ),
  );
}
