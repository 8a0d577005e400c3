// What the browser remembers. The name, its secret and the settings last; seats and passwords go with the tab.
import { bytesToHex, hexToBytes, randomBytes } from "@noble/hashes/utils";
import * as pb from "../protocol/messages";
import type { Identity } from "../session/session";
import { isSuggested } from "./names";

const SECRET_BYTES = 24;
const DEFAULT_SETTINGS = { sound: true, pad: false, turnBoard: true, chat: true };
export type Setting = keyof typeof DEFAULT_SETTINGS;

/** Browser storage, which a privacy setting may forbid. Values then last only as long as the page. */
class Store {
  private readonly unsaved = new Map<string, string>();

  constructor(
    private readonly storage: () => Storage,
    private readonly prefix: string,
  ) {}

  get(key: string): string {
    try {
      return this.unsaved.get(key) ?? this.storage().getItem(this.prefix + key) ?? "";
    } catch {
      return "";
    }
  }

  set(key: string, value: string): void {
    try {
      if (value === "") this.storage().removeItem(this.prefix + key);
      else this.storage().setItem(this.prefix + key, value);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
  }
}

const encodeJoin = (join: pb.Join | undefined) => (join ? bytesToHex(pb.Join.encode(join).finish()) : "");
const decodeJoin = (text: string) => (text ? pb.Join.decode(hexToBytes(text)) : undefined);

export class Profile {
  /** A section keeps its own values here too. */
  readonly lasting: Store;
  private readonly tab: Store;

  /** Servers under different paths of one site each have their own profile. */
  constructor(root: URL) {
    this.lasting = new Store(() => localStorage, `snakepit${root.pathname}`);
    this.tab = new Store(() => sessionStorage, `snakepit${root.pathname}`);
  }

  get identity(): Identity {
    if (!this.lasting.get("secret")) this.lasting.set("secret", bytesToHex(randomBytes(SECRET_BYTES)));
    const name = this.lasting.get("name");
    const player = BigInt(/^\d+$/.exec(this.lasting.get("player"))?.[0] ?? 0);
    // Without an id, a made-up name would ask for whichever player has this device.
    return { name, secret: this.lasting.get("secret"), player, madeUp: player > 0 && isSuggested(name) };
  }

  set identity({ name, secret, player }: Identity) {
    this.lasting.set("name", name);
    this.lasting.set("secret", secret);
    this.lasting.set("player", player ? `${player}` : "");
  }

  /** A copy of the cookie's token, so that signing in need not wait for the server to tell it. */
  get device(): string {
    return this.lasting.get("device");
  }

  set device(token: string) {
    this.lasting.set("device", token);
  }

  /** The mode last chosen on the title screen. */
  get mode(): string {
    return this.lasting.get("mode") || "classic";
  }

  set mode(mode: string) {
    this.lasting.set("mode", mode);
  }

  /** The look that the player last picked. */
  get look(): pb.Look | undefined {
    const [, colour, pattern] = /^(\d+) (\d+)$/.exec(this.lasting.get("look")) ?? [];
    return colour ? { colour: Number(colour), pattern: Number(pattern) } : undefined;
  }

  set look(look: pb.Look | undefined) {
    this.lasting.set("look", look ? `${look.colour} ${look.pattern}` : "");
  }

  /** What the second player at this screen was last called. */
  get secondName(): string {
    return this.lasting.get("secondName");
  }

  set secondName(name: string) {
    this.lasting.set("secondName", name);
  }

  /** The replay whose ghost a link has challenged the player to race, or 0. */
  get challenge(): bigint {
    return BigInt(/^\d+$/.exec(this.tab.get("challenge"))?.[0] ?? 0);
  }

  set challenge(replay: bigint) {
    this.tab.set("challenge", `${replay}`);
  }

  get serverPassword(): string {
    return this.tab.get("password");
  }

  set serverPassword(password: string) {
    this.tab.set("password", password);
  }

  /** The Join that gets the player's last seat back. */
  get seat(): pb.Join | undefined {
    return decodeJoin(this.tab.get("seat"));
  }

  set seat(join: pb.Join | undefined) {
    this.tab.set("seat", encodeJoin(join));
  }

  get secondSeat(): pb.Join | undefined {
    return decodeJoin(this.tab.get("secondSeat"));
  }

  set secondSeat(join: pb.Join | undefined) {
    this.tab.set("secondSeat", encodeJoin(join));
  }

  has(setting: Setting): boolean {
    const value = this.lasting.get(setting);
    return value ? value === "on" : DEFAULT_SETTINGS[setting];
  }

  toggle(setting: Setting): void {
    this.lasting.set(setting, this.has(setting) ? "off" : "on");
  }
}
