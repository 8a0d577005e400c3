// A script of its own that dials, and asks for the device's token, while the main one is still downloading.
import { fetchDevice } from "./session/device";
import { dial } from "./session/dial";

const root = new URL("..", (document.currentScript as HTMLScriptElement).src);
window.earlySocket = dial(root);
window.earlyDevice = fetchDevice(root);
