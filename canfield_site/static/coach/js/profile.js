import { find } from "../../game/js/lib/dom.js";
import { showAccuracy } from "./accuracy.js";

const place = find("#accuracy");
showAccuracy(place).catch((error) => (place.textContent = error.message));
