// The page of the daily course, which screens/section.tsx fetches, and the ghosts, which a run fetches.
export { default as styleSheet } from "./daily.css";
export { GhostRace } from "./ghost_race";
export { Section } from "./section";
