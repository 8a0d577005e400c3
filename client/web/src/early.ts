// A script of its own that dials, and asks for the challenge and the device's token, while the main one is still
// downloading.
import { fetchDevice } from "./session/device";
import { dial } from "./session/dial";

/** A frame with ClientMessage.get_challenge. The codec is in the main script. */
const GET_CHALLENGE = Uint8Array.of(3, 0xf2, 0x01, 0);

const root = new URL("..", (document.currentScript as HTMLScriptElement).src);
const socket = dial(root);
const received: ArrayBuffer[] = [];
socket.binaryType = "arraybuffer";
socket.onopen = () => socket.send(GET_CHALLENGE);
socket.onmessage = ({ data }) => received.push(data);
window.earlySocket = socket;
window.earlyReceived = received;
window.earlyDevice = fetchDevice(root);
