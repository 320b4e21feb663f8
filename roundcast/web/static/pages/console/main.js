// The scorer's console: wiring, and what is said about the server.

import { h, render } from "../dom.js";
import { Views, route, showConnection } from "../frame.js";
import { counted, field } from "../parts.js";
import { Desk } from "./desk.js";
import { ignoreDoubleTaps, onKey } from "./keys.js";
import { lobby } from "./lobby.js";
import { Outbox } from "./outbox.js";
import { askWhoseStands } from "./questions.js";
import { scoring } from "./scoring.js";
import { Server } from "./server.js";
import { subject } from "./wording.js";

let desk = null;
let screen = () => null;
const deskOf = (event) => (desk?.owns(event) ? desk : null);

const views = new Views(draw);
const server = new Server(draw);
const outbox = new Outbox(server, {
  accepted(event, warnings) {
    deskOf(event)?.learn(event);
    // The hold's own panel says whether it is in force, and keeps up as that changes.
    if (event.type === "match_hold" && deskOf(event)) desk.refresh();
    else if (warnings.length) desk?.tell(warnings.join(" "), "notable");
    draw();
  },
  refused(event, cause) {
    if (deskOf(event)) desk.drop(event, cause);
    else alert(`Not saved: ${subject(event)}, in season ${event.season}: ${cause}`);
    draw();
  },
  insists: (event, rival) => askWhoseStands(event, rival, deskOf(event)?.card.schedule),
  overruled: (rival, event) => deskOf(event)?.overrule(rival, event),
  yielded(rival) {
    deskOf(rival)?.giveWay(rival);
    draw();
  },
});

function draw() {
  const description = views.during(() => screen(views));
  render(document.querySelector("main"), server.needsToken ? tokenForm() : description);
  render(
    document.querySelector("#token"),
    server.token && h("button", { onclick: () => setToken(null) }, "Forget token"),
  );
  showConnection(views.state, troubleAlert());
}

function troubleAlert() {
  const cause = server.trouble ?? (views.state === "offline" && "The server is unreachable.");
  if (!cause) return null;
  const { length } = outbox.events;
  const waiting = length ? `${counted(length, "change")} waiting. ` : "";
  return `${cause} ${waiting}What you save is kept here, and sent as soon as it can be.`;
}

function setToken(token) {
  server.setToken(token);
  desk?.refresh();
}

function tokenForm() {
  const onsubmit = (event) => {
    event.preventDefault();
    setToken(event.target.elements.token.value.trim());
  };
  return h(
    "form.panel.token",
    { key: "token", onsubmit },
    h("h1", "This server needs a token"),
    h("p.muted", "Enter the one that it was started with. This browser will remember it."),
    server.token && h("p.note", { role: "alert" }, "The server did not accept that token."),
    field(
      "Token",
      h("input", { name: "token", type: "password", required: true, autofocus: true }),
    ),
    h("button.primary", "Continue"),
  );
}

route(([kind, season, , matchId]) => {
  const services = { server, outbox, onChange: draw };
  desk = kind === "seasons" && matchId ? new Desk(season, matchId, services) : null;
  screen = desk ? scoring(desk) : lobby(services);
  draw();
  return () => desk?.close();
});

ignoreDoubleTaps();
addEventListener("keydown", (event) => desk && onKey(event, desk));
addEventListener("beforeunload", (event) => outbox.events.length && event.preventDefault());
