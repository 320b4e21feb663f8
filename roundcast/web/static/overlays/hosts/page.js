// An overlay as a browser source, with its options in the URL.

import { OptionError, inAddress } from "../options.js";
import { Overlay } from "../overlay.js";

export function start(setup) {
  // A saved copy keeps the address that it came from.
  const servedFrom = location.href.match(/^(https?:[^?#]*)\/overlays\/[\w-]+(?:[?#]|$)/)?.[1];
  const host = document.body.appendChild(document.createElement("div"));
  const notice = Object.assign(document.createElement("p"), { className: "notice" });
  const onProblem = (text) => (text ? host.shadowRoot.append(Object.assign(notice, { textContent: text })) : notice.remove());
  const overlay = new Overlay(host, { ...setup, server: servedFrom ?? setup.server, onProblem });
  try {
    overlay.configure(optionsInUrl(Object.keys(setup.options)));
    overlay.setVisible(true, false);
  } catch (error) {
    if (!(error instanceof OptionError)) throw error;
    overlay.dispose();
    onProblem(error.message);
  }
}

function optionsInUrl(known) {
  const given = inAddress();
  // Ignoring a misspelt delay would put results on air early. Cache busters start with _.
  const unknown = Object.keys(given).find((name) => !known.includes(name) && !name.startsWith("_"));
  if (unknown) throw new OptionError(`There is no option "${unknown}". The options are ${known.join(", ")}.`);
  return given;
}
