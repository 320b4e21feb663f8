// An overlay as a CasparCG HTML template. Its template data are the overlay's options.

import { Overlay } from "../overlay.js";

export function start(design, setup) {
  const overlay = new Overlay(document.body.appendChild(document.createElement("div")), design, setup);
  overlay.configure({});
  Object.assign(window, {
    update: (data) => overlay.configure(readTemplateData(data)),
    play: () => overlay.setVisible(true),
    stop: () => overlay.setVisible(false),
    next: () => overlay.setVisible(false),
    remove: () => overlay.dispose(),
  });
}

function readTemplateData(data) {
  if (typeof data !== "string") return data;
  if (!data.trim().startsWith("<")) return JSON.parse(data.trim() || "{}");
  const xml = new DOMParser().parseFromString(data.trim(), "text/xml");
  if (xml.querySelector("parsererror")) throw new SyntaxError("the template data is not valid XML");
  const fields = [...xml.querySelectorAll("componentData")];
  return Object.fromEntries(fields.map((field) => [field.id, field.querySelector("data")?.getAttribute("value")]));
}
