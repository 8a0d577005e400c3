// The page's inline script. It dials, and asks for the challenge and the device's token, while the main one is still
// downloading.
import { fetchDevice } from "./session/device";
import { dial } from "./session/dial";

/** A frame with ClientMessage.get_challenge. The codec is in the main script. */
const GET_CHALLENGE = Uint8Array.of(3, 0xf2, 0x01, 0);

/** The path from the page to the server's root, which build.mjs defines. */
declare const ROOT: string;

// While a cluster is being upgraded, a node may lack the files that another node's page names.
// This must be inline, because any file may be the missing one.
let reloading = false;
function reloadForMissingFile({ target }: Event): void {
  if (reloading || !(target instanceof Element && target.matches("script, link[rel=stylesheet]"))) return;
  reloading = true;
  setTimeout(() => location.reload(), 2000);
  document.documentElement.append("A part of this page did not load. Trying again...");
}
addEventListener("error", reloadForMissingFile, true);

const root = new URL(ROOT, location.href);
const socket = dial(root);
const received: ArrayBuffer[] = [];
socket.binaryType = "arraybuffer";
socket.onopen = () => socket.send(GET_CHALLENGE);
socket.onmessage = ({ data }) => received.push(data);
window.earlySocket = socket;
window.earlyReceived = received;
window.earlyDevice = fetchDevice(root);
