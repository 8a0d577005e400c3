// The web client's Session over plain TCP, for a test to play or watch with.
import { connect, type Socket } from "node:net";
import * as pb from "../../../client/web/src/protocol/messages";
import { Session } from "../../../client/web/src/session/session";
import { type Server, until } from "./programs";

export class TcpClient {
  readonly session: Session;
  /** All that the server has sent. */
  readonly received: Buffer[] = [];
  private readonly socket: Socket;
  private readonly timer: NodeJS.Timeout;

  constructor(server: Server, name = "", secret = "a secret for tests") {
    this.session = new Session({ name, secret }, "");
    this.socket = connect({ host: "127.0.0.1", port: server.port, noDelay: true });
    this.socket.on("connect", () => this.session.opened((bytes) => this.socket.write(bytes), "127.0.0.1"));
    this.socket.on("data", (bytes) => {
      this.received.push(bytes);
      this.session.received(bytes);
    });
    // A test may kill the server.
    this.socket.on("error", () => this.close());
    this.socket.unref();
    this.timer = setInterval(() => this.session.keepAlive(), 500).unref();
  }

  async join(request: pb.Fields<typeof pb.Join>): Promise<this> {
    this.session.join(pb.Join.create(request));
    await until("a keyframe", () => this.session.view.synced);
    return this;
  }

  snakeOf(name: string) {
    const { view } = this.session;
    return view.snake(view.room.members.find((member) => member.name === name)?.seat);
  }

  close(): void {
    clearInterval(this.timer);
    this.socket.destroy();
  }
}
