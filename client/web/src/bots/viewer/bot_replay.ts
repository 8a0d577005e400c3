// The replay of a game between bots.
import type { Profile } from "../../app/profile";
import { ReplayGame } from "../../app/replay_game";
import type { Scene } from "../../paint/scene";
import { type Direction, SnakeState } from "../../protocol/messages";
import { type Exit, ReplayPlayer } from "../../replay/replay_player";

export class BotReplay extends ReplayGame {
  /** Whether it is for a projector. */
  big = false;

  /** `seat` is that of the bot to follow, if any. It throws if there is nothing to play. */
  constructor(
    bytes: Uint8Array,
    readonly seat: number | undefined,
    profile: Profile,
    onChange: () => void,
  ) {
    super(new ReplayPlayer(bytes), profile, onChange);
    this.follower.seat = seat ?? this.follower.seat;
  }

  /** The last tick on which the bot had a move to make, if it died or failed. */
  get exit(): Exit | undefined {
    return this.player.exits.find(({ seat }) => seat === this.seat);
  }

  showTickBeforeExit(): void {
    this.player.paused = true;
    this.player.seek(this.exit?.timeMs ?? 0);
  }

  /** The move that the bot made on the tick on show, if it made one. It pauses the replay. */
  playedMove(): Direction | undefined {
    const { player, view } = this;
    player.paused = true;
    if (player.ended || (this.exit?.forfeit && view.tick >= this.exit.tick)) return undefined;
    player.step(1);
    const heading = view.snake(this.seat)?.heading;
    player.step(-1);
    return heading === undefined ? undefined : heading + 1;
  }

  showFirstMove(): void {
    const { player, view } = this;
    player.seek(0);
    while (view.snake(this.seat)?.status.state !== SnakeState.ALIVE && !player.ended) player.step(1);
  }

  override scene(): Scene {
    return { ...super.scene(), big: this.big };
  }

  // It makes no sound: a class runs hundreds of games, and a big screen shows several at once.
  protected override handleSnapshot(follows: boolean, gameMs: number): void {
    this.follower.onSnapshot(this.view, this.seat, gameMs);
    this.renderer.onSnapshot(this.scene(), follows, performance.now());
  }
}
