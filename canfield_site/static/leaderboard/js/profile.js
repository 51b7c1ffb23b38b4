import { find, readJson } from "../../game/js/lib/dom.js";
import { statisticsView } from "./statistics.js";
import "./zone.js";

find("#own-statistics").append(statisticsView(readJson("statistics")));
