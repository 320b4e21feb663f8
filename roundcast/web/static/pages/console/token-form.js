// Asks for the server's token, in the console and on the control page.

import { h } from "../dom.js";
import { field } from "../parts.js";

export function tokenForm(server, setToken) {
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
    field("Token", h("input", { name: "token", type: "password", required: true, autofocus: true })),
    h("button.primary", "Continue"),
  );
}
