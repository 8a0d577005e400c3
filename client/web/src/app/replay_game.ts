// A replay on screen.
import type { Command } from "../input/commands";
import { clamp } from "../motion/plane";
import type { Scene } from "../paint/scene";
import type { ReplayPlayer } from "../replay/replay_player";
import type { View } from "../view/view";
import { Follower } from "./follower";
import { Game } from "./game";
import type { Viewer } from "./narration";
import type { Profile } from "./profile";

const SEEK_STEP_MS = 5000;
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

export class ReplayGame extends Game {
  readonly viewer: Viewer = { live: false, untilMs: 0, newBest: false };

  constructor(
    readonly player: ReplayPlayer,
    profile: Profile,
    onChange: () => void,
  ) {
    super(profile, onChange);
    player.onSnapshot = (follows) => {
      if (!follows) this.follower = new Follower(this.follower.seat ?? player.info.seat);
      this.handleSnapshot(follows, player.positionMs);
      onChange();
    };
    player.onSnapshot(false);
  }

  get view(): View {
    return this.player.view;
  }

  override advance(stepMs: number): void {
    this.player.advance(stepMs);
  }

  scene(): Scene {
    const { view, speed } = this.player;
    const timing = { tick: view.tick, period: view.schedule.tickMs / speed, uplink: 0, downlink: 0, margin: 0 };
    return { view, timing, focus: this.follower.seat, steering: new Map() };
  }

  protected handleCommand(command: Command): boolean {
    const { player } = this;
    const toggles = command === "accept" || command === "pause";
    if (command === "up" || command === "down") {
      player.speed = clamp(player.speed * (command === "up" ? 2 : 0.5), Math.min(...SPEEDS), Math.max(...SPEEDS));
    } else if (command === "left" || command === "right") {
      player.seek(player.positionMs + (command === "left" ? -SEEK_STEP_MS : SEEK_STEP_MS));
    } else if (command === "stepBack" || command === "stepForward") {
      player.step(command === "stepBack" ? -1 : 1);
    } else if (command === "again" || (toggles && player.ended)) {
      this.follower.seat = player.info.seat;
      player.seek(0);
      player.paused = false;
    } else if (toggles) {
      player.paused = !player.paused;
    } else if (command === "follow") {
      this.follower.next(this.view, 1);
    } else {
      return false;
    }
    return true;
  }
}
