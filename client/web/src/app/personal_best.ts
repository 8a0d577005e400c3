// The player's best scores, which the game-over banner compares with the life that ended.
import * as pb from "../protocol/messages";
import type { Session } from "../session/session";
import { onBoard } from "../view/view";

export class PersonalBest {
  /** The top of the room's leaderboard, once the server has answered. */
  board: pb.Leaderboard | undefined;
  /** Whether the life that ended last beat `standing`. */
  beaten = false;
  /** The most points in one life since joining. */
  inThisRoom: number | undefined;
  private mode = "";
  private wasPlaying = false;

  constructor(
    private readonly session: Session,
    private readonly onAnswer: (board: pb.Leaderboard) => void,
  ) {}

  get standing(): pb.Standing | undefined {
    return this.board && (this.board.own ?? pb.Standing.create());
  }

  onSnapshot(hasDied: boolean): void {
    const { view, seat } = this.session;
    const own = view.snake(seat);
    if (own && (onBoard(own) || hasDied)) this.inThisRoom = Math.max(this.inThisRoom ?? 0, own.status.score);
    const playing = onBoard(own) && !view.over;
    const lifeEnded = this.wasPlaying && !playing;
    this.wasPlaying = playing;
    if (playing) this.beaten = false;
    if (lifeEnded) this.beaten = view.room.ranked && (own?.status.score ?? 0) > (this.standing?.best ?? Infinity);
    const leaderboard = view.room.leaderboard || view.settings.mode;
    if (own && (lifeEnded || this.mode !== leaderboard)) this.fetchStanding(leaderboard);
  }

  private fetchStanding(mode: string): void {
    if (mode !== this.mode) this.board = undefined;
    this.mode = mode;
    if (!this.session.welcome?.stores) return;
    this.session.query({ $case: "getLeaderboard", value: { mode, limit: 1 } }).then(
      (answer) => {
        if (answer.$case !== "leaderboard" || answer.value.mode !== this.mode) return;
        this.board = answer.value;
        this.onAnswer(answer.value);
      },
      // The result is then shown without a personal best.
      () => {},
    );
  }
}
