import type { App } from "../../app/app";
import type { Asked } from "../hooks";
import type { League, LeagueList } from "../protocol";
import type { Workbench } from "./workbench";

/** What each panel of the editor's page is given. */
export interface Parts {
  app: App;
  bench: Workbench;
  /** The player's leagues and versions. */
  list: Asked<LeagueList>;
  /** The one that Run plays as, and that Submit goes to. */
  league: Asked<League>;
}
