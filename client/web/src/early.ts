// A script of its own that dials while the main one is still downloading, which saves two round trips.
import { dial } from "./session/dial";

window.earlySocket = dial(new URL("..", (document.currentScript as HTMLScriptElement).src));
