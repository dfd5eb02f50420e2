import { render } from "preact";
import { App } from "./app.tsx";
import { startNavigation } from "./data/navigation.ts";
import { markHiddenCharacters } from "./parts/hidden-characters.tsx";

markHiddenCharacters();
startNavigation();
render(<App />, document.body.appendChild(document.createElement("div")));
