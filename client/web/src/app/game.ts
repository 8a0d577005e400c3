// What a live room and a replay have in common: a board, the snake that is followed, and the deaths.
import type { Command } from "../input/commands";
import { Renderer } from "../paint/renderer";
import type { Scene } from "../paint/scene";
import { cuesOf } from "../sound/cues";
import { playCue } from "../sound/speaker";
import type { View } from "../view/view";
import { Follower } from "./follower";
import { KillFeed } from "./kill_feed";
import type { Viewer } from "./narration";
import type { Profile } from "./profile";

export abstract class Game {
  readonly renderer = new Renderer();
  feed = new KillFeed();
  follower = new Follower(undefined);

  constructor(
    readonly profile: Profile,
    /** Tells the screens that they may need to change. */
    readonly onChange: () => void,
  ) {}

  abstract get view(): View;
  abstract get viewer(): Viewer;
  abstract scene(): Scene;

  /** Returns false for a command that means nothing now. */
  command(command: Command, second = false): boolean {
    if (command === "mute") this.profile.toggle("sound");
    else if (!this.handleCommand(command, second)) return false;
    this.onChange();
    return true;
  }

  /** Called before each frame. */
  advance(_stepMs: number): void {}

  protected abstract handleCommand(command: Command, second: boolean): boolean;

  /** `gameMs` is the time by which deaths age: in a replay, its own. */
  protected handleSnapshot(follows: boolean, gameMs: number): void {
    const scene = this.scene();
    if (!follows) this.feed = new KillFeed();
    this.feed.onSnapshot(scene.view, scene.own, gameMs);
    this.follower.onSnapshot(scene.view, scene.own, gameMs);
    this.renderer.onSnapshot(scene, follows, performance.now());
    if (!follows || !this.profile.has("sound") || document.hidden) return;
    for (const [cue, volume] of cuesOf(scene.view, scene.own)) playCue(cue, volume);
  }
}
