import { isChosenName } from "../app/links";
import { modeName } from "../app/room_options";
import { Activity, type RoomSummary } from "../protocol/messages";
import { Button } from "../widgets/controls";
import { ModePicture } from "../widgets/pictures";

function stateOf({ yours, owned, activity, standing, players, seats }: RoomSummary): string {
  if (yours && !owned) return activity === Activity.SUSPENDED ? "your suspended game" : "your seat is kept";
  if (standing && players === 0) return "empty";
  if (activity === Activity.WAITING) return "waiting to start";
  if (activity === Activity.PAUSED) return "paused";
  if (activity === Activity.SUSPENDED) return "suspended";
  return players >= seats ? "full" : "playing";
}

export function roomTitle({ name, mode, daily }: RoomSummary): string {
  return isChosenName(name, mode) ? name : daily ? "Daily course" : "Quick match";
}

function summaryOf(room: RoomSummary): string {
  if (room.daily) return room.yours ? "your run waits for you" : "a run of the daily course, to watch";
  if (room.owned && room.activity === Activity.SUSPENDED)
    return `${modeName(room)} · nobody is here${room.locked ? " · private" : ""}`;
  const bots = room.houseBots > 0 ? ` +${room.houseBots} bots` : "";
  return `${modeName(room)} · ${room.players}/${room.seats}${bots} · ${stateOf(room)}${room.locked ? ", private" : ""}`;
}

interface Props {
  title: string;
  rooms?: RoomSummary[];
  onJoin: (room: RoomSummary, watch: boolean) => void;
  /** For rooms that the player owns. */
  onClose?: (room: RoomSummary) => void;
}

export function RoomList({ title, rooms, onJoin, onClose }: Props) {
  return (
    <section class="card rooms" aria-label={title}>
      <h2>{title}</h2>
      {rooms?.length === 0 && <p class="note">No rooms yet: Play makes one.</p>}
      <ul class="records">
        {rooms?.map((room) => (
          <li key={room.name} class={room.yours ? "yours" : undefined}>
            <button type="button" onClick={() => onJoin(room, room.daily && !room.yours)}>
              <ModePicture name={room.daily ? "daily" : modeName(room)} />
              <span>
                <bdi>{roomTitle(room)}</bdi>
                <small>{summaryOf(room)}</small>
              </span>
            </button>
            <Button
              label={onClose ? `Host ${room.name} without playing` : `Watch ${room.name}`}
              icon="eye"
              look="icon"
              onClick={() => onJoin(room, true)}
            />
            {onClose && <Button label={`Close ${room.name}`} icon="bin" look="icon" onClick={() => onClose(room)} />}
          </li>
        ))}
      </ul>
    </section>
  );
}
