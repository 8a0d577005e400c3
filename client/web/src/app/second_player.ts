// A second person at the same screen, with a connection and a seat of their own.
import * as pb from "../protocol/messages";
import { Connection } from "../session/connection";
import { type Refusal, Session, type SessionEvent } from "../session/session";
import { guestName } from "./names";
import type { Profile } from "./profile";

const MAX_NUMBER = 99;

interface Listener {
  onSeated(): void;
  onRefused(refusal: Refusal): void;
  /** The seat was refused or taken away. */
  onGone(refusal: Refusal): void;
  onChange(): void;
}

export class SecondPlayer {
  connection: Connection;
  /** Rises while the guest's name is taken. */
  private number = 1;

  constructor(
    private readonly root: URL,
    private readonly profile: Profile,
    private readonly join: pb.Join,
    private readonly listener: Listener,
  ) {
    this.connection = this.dial();
  }

  get session(): Session {
    return this.connection.session;
  }

  leave(): void {
    this.session.onEvent = () => {};
    this.session.leave();
    this.profile.secondSeat = undefined;
    // The connection may still be reading a refusal, and would dial again after it.
    setTimeout(() => this.connection.close());
  }

  // A guest has no id and no device: those are the first player's.
  private dial(): Connection {
    const { identity, secondName, serverPassword } = this.profile;
    const guest = { name: guestName(secondName, this.number), secret: identity.secret, madeUp: true };
    const session = new Session(guest, serverPassword);
    session.join({ ...this.join });
    session.onEvent = (event) => this.handle(event);
    return new Connection(this.root, session);
  }

  private handle(event: SessionEvent): void {
    const { session, listener } = this;
    const refusal = event.kind === "outside" ? event.refusal : session.link === "ended" ? session.problem : undefined;
    if (refusal?.code === pb.ErrorCode.NAME_TAKEN && this.number++ < MAX_NUMBER) {
      session.onEvent = () => {};
      this.connection = this.dial();
    } else if (refusal) {
      this.leave();
      listener.onGone(refusal);
    } else if (event.kind === "joined" || event.kind === "roomRequest") {
      this.profile.secondSeat = session.roomRequest;
      listener.onSeated();
    } else if (event.kind === "refused") {
      listener.onRefused(event.refusal);
    } else if (event.kind === "permissions") {
      listener.onChange();
    }
  }
}

/** Asks for another seat in the room that `first` is in. */
export function joinBeside(first: Session): pb.Join {
  return pb.Join.create({ ...first.roomRequest, token: undefined, existingOnly: true });
}
