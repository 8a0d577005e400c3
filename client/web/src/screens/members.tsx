import { useState } from "preact/hooks";
import type { LiveGame } from "../app/live_game";
import { Activity, type Member, PlayerKind } from "../protocol/messages";
import { Button } from "../widgets/controls";
import { Swatch } from "../widgets/pictures";

/** Everyone in the room: the player, then other people, then house bots. */
export function Members({ game, kickable }: { game: LiveGame; kickable?: boolean }) {
  const { room } = game.view;
  const { seat } = game.session;
  // A kick cannot be undone, so it takes a second press.
  const [doomed, setDoomed] = useState<string>();
  const isHouse = (member: Member) => member.kind === PlayerKind.HOUSE;
  const remarks = (member: Member) =>
    [
      member.seat === seat && "you",
      member.name === room.host && "host",
      member.kind !== PlayerKind.PERSON && "bot",
      member.away && "away",
    ].filter(Boolean);
  return (
    <ul class="members">
      {[...room.members]
        .sort((a, b) => +(b.seat === seat) - +(a.seat === seat) || +isHouse(a) - +isHouse(b))
        .map((member) => (
          <li key={member.seat}>
            <Swatch seat={member.seat} own={member.seat === seat} />
            <bdi>{member.name}</bdi>
            <small>{remarks(member).join(", ")}</small>
            {room.activity === Activity.WAITING && !isHouse(member) && (
              <span class={member.ready ? "tag ready" : "tag"}>{member.ready ? "ready" : "not ready"}</span>
            )}
            {kickable && member.seat !== seat && (
              <Button
                label={doomed === member.name ? "Kick for good?" : "Kick"}
                look="quiet"
                onClick={() => (doomed === member.name ? game.kick(member) : setDoomed(member.name))}
              />
            )}
          </li>
        ))}
    </ul>
  );
}
