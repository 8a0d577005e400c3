// Who the player is on the server. A rename keeps the session; becoming another player takes another connection.
import { type Answer, type Code, ErrorCode } from "../protocol/messages";
import type { AccountAction } from "../protocol/name_proof";
import { Connection } from "../session/connection";
import { type Identity, Refusal, Session, type SessionEvent } from "../session/session";
import { suggestName } from "./names";
import type { Profile } from "./profile";

const SIGN_IN_TIMEOUT_MS = 10_000;

export class Account {
  connection: Connection;

  /**
   * With `needsName`, a visitor with no name signs in under a made-up one, or as the player that the server knows
   * their device by. Otherwise a name is claimed only when they play.
   */
  constructor(
    private readonly root: URL,
    private readonly profile: Profile,
    needsName: boolean,
    private readonly onEvent: (event: SessionEvent) => void,
  ) {
    this.connection = this.dial(this.onThisDevice(needsName ? this.namedIdentity() : profile.identity));
    this.switchTo(this.connection);
  }

  get session(): Session {
    return this.connection.session;
  }

  /** Whether the session ended because the server would not take the name. */
  get nameRefused(): boolean {
    const { link, problem } = this.session;
    return link === "ended" && (problem?.code === ErrorCode.NAME_TAKEN || problem?.code === ErrorCode.BAD_NAME);
  }

  /** Starts a new session, in no room. */
  restart(identity = this.session.identity): void {
    this.switchTo(this.dial(this.onThisDevice(identity)));
  }

  /** Starts a new session if the present one has no name. */
  ensureName(): void {
    if (this.session.identity.name === "") this.restart(this.namedIdentity());
  }

  /** This and the methods below fail with a Refusal, and nothing has changed then. */
  async rename(name: string): Promise<void> {
    await this.session.changeAccount({ $case: "rename", value: name });
  }

  /** Becomes another player: a new one, or one that this browser's secret owns. */
  async signIn(who: Omit<Identity, "secret">): Promise<void> {
    const connection = await this.connect(this.onThisDevice({ ...who, secret: this.session.identity.secret }));
    this.session.leave();
    this.profile.seat = undefined;
    this.profile.identity = connection.session.identity;
    this.switchTo(connection);
  }

  /** A one-time code that brings the player to another device. */
  async newCode(identity = this.session.identity): Promise<Code> {
    const answer = await this.ask(identity, { $case: "newCode", value: true });
    if (answer.$case !== "code") throw new Refusal("The server gave no code.");
    return answer.value;
  }

  /** Becomes the player that a code is for. */
  async redeem(code: string): Promise<void> {
    const { identity } = this.session;
    // Only someone who is signed in may ask.
    const newcomer = { secret: identity.secret, name: `Device ${Math.floor(Math.random() * 1e12)}`, madeUp: true };
    const answer = await this.ask(identity.name ? identity : newcomer, { $case: "redeem", value: code });
    if (answer.$case === "identity" && answer.value.player !== identity.player) await this.signIn(answer.value);
  }

  /** Becomes the player of a saved link. The browser keeps its own secret, and so the players that it had. */
  async adopt(saved: Identity): Promise<void> {
    await this.redeem((await this.newCode(saved)).text);
  }

  private namedIdentity(): Identity {
    const { identity } = this.profile;
    return identity.name ? identity : { secret: identity.secret, name: suggestName(), madeUp: true };
  }

  private onThisDevice(identity: Identity): Identity {
    return { ...identity, device: this.profile.device };
  }

  private dial(identity: Identity): Connection {
    return new Connection(this.root, new Session(identity, this.profile.serverPassword));
  }

  private async connect(identity: Identity): Promise<Connection> {
    const connection = this.dial(identity);
    const { session } = connection;
    await new Promise<void>((resolve, reject) => {
      setTimeout(() => reject(new Refusal("The server does not answer. Try again.")), SIGN_IN_TIMEOUT_MS);
      session.onEvent = () => {
        if (session.link === "online") resolve();
        else if (session.problem) reject(session.problem);
      };
    }).catch((refusal: unknown) => {
      // The connection is still reading the refusal, and would dial again after it.
      setTimeout(() => connection.close());
      throw refusal;
    });
    return connection;
  }

  private async ask(identity: Identity, action: AccountAction): Promise<Answer> {
    if (identity === this.session.identity) return this.session.changeAccount(action);
    const connection = await this.connect(identity);
    return connection.session.changeAccount(action).finally(() => connection.close());
  }

  private switchTo(connection: Connection): void {
    if (this.connection !== connection) {
      this.session.onEvent = () => {};
      this.connection.close();
    }
    this.connection = connection;
    const { session } = connection;
    session.onEvent = (event) => {
      if (event.kind === "identity") this.save(session.identity);
      this.onEvent(event);
    };
  }

  // Another tab may have become another player since this one opened.
  private save(identity: Identity): void {
    const { player } = this.profile.identity;
    if (!player || player === identity.player || this.profile.identity.name === identity.name)
      this.profile.identity = identity;
  }
}
