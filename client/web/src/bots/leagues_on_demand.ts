// The league pages: a section of their own, so that a phone that shows a table does not fetch the code editor.
export { LeaguePages as Section } from "./leagues/league_pages";
export { default as styleSheet } from "./styles/main.css";
