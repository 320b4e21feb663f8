// An overlay as a CasparCG HTML template. Its template data are the overlay's options.

import { OptionError, fromPairs, inAddress, mentionsDelay } from "../options.js";
import { Overlay } from "../overlay.js";

export function start(setup) {
  const overlay = new Overlay(document.body.appendChild(document.createElement("div")), setup);
  const configure = (data, read) => {
    let changes;
    try {
      changes = read(data);
    } catch (error) {
      overlay.blank({ untilDelay: mentionsDelay(data, setup) }); // CasparCG calls play all the same.
      throw error;
    }
    overlay.configure(changes);
  };
  Object.assign(window, {
    update: (data) => configure(data, readTemplateData),
    play: () => overlay.setVisible(true),
    stop: () => overlay.setVisible(false),
    next: () => overlay.setVisible(false),
  });
  // CasparCG has its own, which closes the page.
  window.remove ??= () => overlay.dispose();
  configure(location.search + location.hash, inAddress);
}

function readTemplateData(data) {
  if (typeof data !== "string") return data;
  return data.trim().startsWith("<") ? readXml(data.trim()) : readJson(data.trim() || "{}");
}

function readJson(text) {
  if (text.match(/"delay"\s*:/g)?.length > 1) throw new OptionError("delay is given twice");
  return JSON.parse(text);
}

function readXml(text) {
  const xml = new DOMParser().parseFromString(text, "text/xml");
  if (xml.querySelector("parsererror")) throw new SyntaxError("the template data is not valid XML");
  if (xml.querySelector("delay, #delay") && !xml.querySelector("componentData#delay data[value]")) {
    throw new OptionError('delay must be a componentData, holding <data id="text" value="30"/>');
  }
  const fields = [...xml.querySelectorAll("componentData")];
  return fromPairs(fields.map((field) => [field.id, field.querySelector("data")?.getAttribute("value")]));
}
