// Which snake the camera follows: the player's own while it is on the board, and otherwise one that plays on.
import { modulo } from "../motion/plane";
import { onBoard, type View } from "../view/view";

// The camera stays this long where a snake died.
const LINGER_MS = 2000;

export class Follower {
  private lastAlive = -Infinity;

  constructor(public seat: number | undefined) {}

  onSnapshot(view: View, own: number | undefined, now: number): void {
    if (onBoard(view.snake(own))) this.seat = own;
    this.seat ??= own;
    if (onBoard(view.snake(this.seat))) this.lastAlive = now;
    const awaitsRespawn = own !== undefined && this.seat === own && !view.traits.rounds;
    if (!awaitsRespawn && now - this.lastAlive > LINGER_MS) this.next(view, 1);
  }

  next(view: View, step: 1 | -1): void {
    const count = view.snakes.length;
    const seats = view.snakes.map((_, index) => modulo((this.seat ?? -1) + step * (index + 1), count));
    this.seat = seats.find((seat) => onBoard(view.snake(seat))) ?? this.seat;
  }
}
