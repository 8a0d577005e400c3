// The bot editor: a section, which screens/section.tsx fetches.
export { EditorPage as Section } from "./editor/editor_page";
export { default as styleSheet } from "./styles/main.css";
