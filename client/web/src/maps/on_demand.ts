// The map editor and the pages of shared maps: a section, which screens/section.tsx fetches.
export { keepMap } from "./keep";
export { default as styleSheet } from "./maps.css";
export { Section } from "./section";
