// The bot editor and the league pages: a section, which screens/section.tsx fetches.
export { Section } from "./section";
export { default as styleSheet } from "./styles/main.css";
