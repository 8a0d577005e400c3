// Proves that a name is yours without sending its secret, as wire.proto describes. A page on plain HTTP has no
// crypto.subtle, so a library does the work.
import { ed25519 } from "@noble/curves/ed25519";
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils";

// The default table pays off over hundreds of signatures. A page makes a few, and the first one delays play.
ed25519.Point.BASE.precompute(2);

function keySeedOf(secret: string): Uint8Array {
  return hmac(sha256, utf8ToBytes(secret), utf8ToBytes("snakepit name key"));
}

export function publicKeyOf(secret: string): Uint8Array {
  return ed25519.getPublicKey(keySeedOf(secret));
}

export function proveName(
  secret: string,
  nonce: Uint8Array,
  name: string,
): { signature: Uint8Array; secretMac: Uint8Array } {
  const transcript = concatBytes(utf8ToBytes("snakepit name proof"), nonce, publicKeyOf(secret), utf8ToBytes(name));
  return {
    signature: ed25519.sign(transcript, keySeedOf(secret)),
    secretMac: hmac(sha256, sha256(utf8ToBytes(secret)), transcript),
  };
}
