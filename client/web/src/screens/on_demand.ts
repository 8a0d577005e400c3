// The screens that a first game does not need. They are one file, which fetched.tsx fetches when one is wanted.
export { ReplayGame } from "../app/replay_game";
export { downloadReplay } from "../replay/download";
export { ReplayPlayer } from "../replay/replay_player";
export { BigScreen } from "./big_screen";
export { CloseRoom, EndMatch, NewCup } from "./discard";
export { Help } from "./help";
export { Invite, InviteLink } from "./invite";
export { JoinByName } from "./join_by_name";
export { Leaderboards } from "./leaderboards";
export { LookPicker } from "./look_picker";
export { HostControls, MemberMenu, WatcherMenu } from "./moderation";
export { AdoptName, CarryName, ChangeName } from "./names";
export { ReplayList } from "./replay_list";
export { ReplayScreen } from "./replay_screen";
export { ChangeGame, MakeRoom } from "./room_form";
export { AddSecondPlayer } from "./second_player";
export { Settings } from "./settings";
export { ShareGame } from "./share";
