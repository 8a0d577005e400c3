// A second person at the same screen, with a connection and a seat of their own.
import * as pb from "../protocol/messages";
import { Connection } from "../session/connection";
import { type Refusal, Session } from "../session/session";
import type { Profile } from "./profile";

export class SecondPlayer {
  readonly session: Session;
  readonly connection: Connection;
  /** Settles when the seat is first given or refused. */
  readonly seated: Promise<void>;

  /** `onGone` is called if the seat is refused or taken away. */
  constructor(
    root: URL,
    private readonly profile: Profile,
    join: pb.Join,
    onGone: (refusal: Refusal) => void,
  ) {
    const session = new Session({ ...profile.identity, name: profile.secondName }, profile.serverPassword);
    this.session = session;
    this.connection = new Connection(root, session);
    session.join(join);
    this.seated = new Promise((resolve, reject) => {
      session.onEvent = (event) => {
        const refusal = event.kind === "outside" ? event.refusal : session.link === "ended" && session.problem;
        if (refusal) {
          this.leave();
          onGone(refusal);
          reject(refusal);
        } else if (event.kind === "joined" || event.kind === "invite") {
          profile.secondSeat = session.roomRequest;
          resolve();
        }
      };
    });
  }

  leave(): void {
    this.session.onEvent = () => {};
    this.session.leave();
    this.profile.secondSeat = undefined;
    // The connection may still be reading a refusal, and would dial again after it.
    setTimeout(() => this.connection.close());
  }
}

/** Asks for another seat in the room that `first` is in. */
export function joinBeside(first: Session): pb.Join {
  return pb.Join.create({ ...first.roomRequest, token: undefined, existingOnly: true });
}
