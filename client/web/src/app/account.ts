// Who the player is on the server. A session has one name, so another name takes another connection.
import { ErrorCode } from "../protocol/messages";
import { Connection } from "../session/connection";
import { type Identity, Refusal, Session, type SessionEvent } from "../session/session";
import { suggestName } from "./names";
import type { Profile } from "./profile";

const SIGN_IN_TIMEOUT_MS = 10_000;

export class Account {
  connection: Connection;

  /** With `needsName`, a first visitor is given a name. Otherwise the name is claimed only when they play. */
  constructor(
    private readonly root: URL,
    private readonly profile: Profile,
    needsName: boolean,
    private readonly onEvent: (event: SessionEvent) => void,
  ) {
    const { name, secret } = profile.identity;
    this.connection = this.dial({ name: name || (needsName ? suggestName() : ""), secret });
    this.adopt(this.connection);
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
  restart(name = this.session.identity.name): void {
    this.adopt(this.dial({ ...this.session.identity, name }));
  }

  /** Changes the name once the server has accepted it. If it fails with a Refusal, nothing has changed. */
  async signIn(identity: Identity): Promise<void> {
    const current = this.session.identity;
    if (identity.name === current.name && identity.secret === current.secret) return;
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
    this.session.leave();
    this.profile.seat = undefined;
    this.profile.identity = identity;
    this.adopt(connection);
  }

  private dial(identity: Identity): Connection {
    return new Connection(this.root, new Session(identity, this.profile.serverPassword));
  }

  private adopt(connection: Connection): void {
    if (this.connection !== connection) {
      this.session.onEvent = () => {};
      this.connection.close();
    }
    this.connection = connection;
    const { session } = connection;
    session.onEvent = (event) => {
      const unsaved = this.profile.identity.name === "";
      if (event.kind === "link" && session.welcome && unsaved) this.profile.identity = session.identity;
      this.onEvent(event);
    };
  }
}
