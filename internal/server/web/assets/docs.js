// Makes each example's command fit the server that shows it.

import { copyButton } from "./dom.js";

const base = new URL(".", location.href).href.replace(/\/$/, "");

for (const example of document.querySelectorAll("pre")) {
  if (!example.textContent.startsWith("curl localhost:8080")) continue;
  example.textContent = example.textContent.replace(/localhost:8080(\S+)/, (_, path) => `'${base.replaceAll("'", "%27")}${path}'`);
  example.after(copyButton("Copy", () => example.textContent));
}
