import { render } from "preact";
import { App } from "./app";
import { placeFocus } from "./navigation/focus";
import { watchAddress } from "./navigation/history";
import { handleKey } from "./navigation/keys";
import { restoreTheme } from "./parts/theme_switch";

restoreTheme();
document.addEventListener("keydown", handleKey);
watchAddress((visit) => {
  render(<App address={visit.address} />, document.getElementById("page") ?? document.body);
  placeFocus(visit);
});
