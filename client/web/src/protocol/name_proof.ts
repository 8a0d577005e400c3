// Proves that a name is yours without sending its secret, as wire.proto describes. A page on plain HTTP has no
// crypto.subtle, so a library does the work.
import { ed25519 } from "@noble/curves/ed25519";
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils";
import type { Account, Hello, Proof } from "./messages";

export type AccountAction = NonNullable<Account["action"]>;

// The default table pays off over hundreds of signatures. A page makes a few, and the first one delays play.
ed25519.Point.BASE.precompute(2);

export class NameKey {
  readonly publicKey: Uint8Array;
  private readonly secret: Uint8Array;
  private readonly seed: Uint8Array;

  constructor(secret: string) {
    this.secret = utf8ToBytes(secret);
    this.seed = hmac(sha256, this.secret, utf8ToBytes("snakepit name key"));
    this.publicKey = ed25519.getPublicKey(this.seed);
  }

  /** `host` is the name that was dialled. */
  prove(nonce: Uint8Array, { name, device, player }: Hello, host: string): Proof {
    const digests = [utf8ToBytes(host), device, utf8ToBytes(`${player}`)].map((bytes) => sha256(bytes));
    const transcript = concatBytes(
      utf8ToBytes("snakepit host proof"),
      nonce,
      this.publicKey,
      ...digests,
      utf8ToBytes(name),
    );
    return {
      signature: ed25519.sign(transcript, this.seed),
      secretMac: hmac(sha256, sha256(this.secret), transcript),
      host,
    };
  }

  sign(nonce: Uint8Array, action: AccountAction): Account {
    const words = action.$case === "newCode" ? "code:" : `${action.$case}:${action.value}`;
    const transcript = concatBytes(utf8ToBytes("snakepit account"), nonce, utf8ToBytes(words));
    return { action, signature: ed25519.sign(transcript, this.seed) };
  }
}
