import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";
import { render } from "preact";
import { App } from "./app/App.tsx";
import { keepOffline } from "./offline/offline.ts";
import { startPython } from "./python/client.ts";
import { followAppearance } from "./settings/appearance.ts";

startPython();
followAppearance();
keepOffline();
render(<App />, document.getElementById("app") as HTMLElement);
