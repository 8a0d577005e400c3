import type { App } from "../app/app";
import { Ground, ItemKind } from "../protocol/messages";
import { Dialog } from "../widgets/dialog";
import { GroundPicture, ItemPicture, Swatch } from "../widgets/pictures";

const KEYS = [
  ["Arrows", "turn (or WASD, HJKL)"],
  ["R", "play again"],
  ["P", "pause, if alone or host"],
  ["Enter", "ready, in a held room"],
  ["G", "start now, as host"],
  ["Tab", "follow another snake"],
  ["T", "chat, while not moving"],
  ["1-4", "emotes"],
  ["U", "players"],
  ["O", "colour and pattern"],
  ["B", "last results"],
  ["Esc", "room menu, leave"],
  ["M", "mute"],
  ["F", "full screen"],
];

const ITEMS: [ItemKind, string, string][] = [
  [ItemKind.FRUIT, "Fruit", "eat it to grow"],
  [ItemKind.GEM, "Gem", "worth more, but fades"],
  [ItemKind.POISON, "Poison", "shrinks you"],
  [ItemKind.FLUTE, "Flute", "wards off the next charm"],
  [ItemKind.RUNE, "Rune", "points on the course"],
];

const GROUNDS: [Ground, string, string][] = [
  [Ground.WALL, "Wall", "kills"],
  [Ground.ROCK, "Rock", "kills, as do stumps and boulders"],
  [Ground.CHASM, "Chasm", "kills; find the way past"],
  [Ground.SKIN, "Skin", "kills until it crumbles"],
  [Ground.WARP, "Warp", "leads to another place"],
  [Ground.HAZARD, "Hazard", "drains health fast"],
];

export function Help({ app }: { app: App }) {
  return (
    <Dialog app={app} title="How to play" wide>
      <p>
        Eat to grow, and do not run into anything. A solid border kills, and a dotted one leads to the opposite side.
      </p>
      <p class="for-touch">
        <b>Swipe anywhere to turn.</b> Keep your finger down to chain turns. If you would rather tap, Settings has an
        arrow pad.
      </p>
      <div class="legend">
        <section>
          <h3>On the board</h3>
          <ul>
            <li>
              <Swatch look={app.session.view.lookOf(app.session.seat ?? 0)} own />
              <b>You</b> have a white rim
            </li>
            {ITEMS.map(([kind, name, effect]) => (
              <li key={name}>
                <ItemPicture kind={kind} />
                <b>{name}</b> {effect}
              </li>
            ))}
            {GROUNDS.map(([ground, name, effect]) => (
              <li key={name}>
                <GroundPicture ground={ground} />
                <b>{name}</b> {effect}
              </li>
            ))}
          </ul>
        </section>
        <section class="for-keys">
          <h3>Keys</h3>
          <ul>
            {KEYS.map(([key, action]) => (
              <li key={key}>
                <kbd>{key}</kbd> {action}
              </li>
            ))}
          </ul>
          <p class="note">On a gamepad, the stick or D-pad turns, A plays again and B opens the menu.</p>
        </section>
      </div>
    </Dialog>
  );
}
