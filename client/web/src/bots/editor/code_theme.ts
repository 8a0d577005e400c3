// The code editor's colours. Its shadow root inherits the page's variables, but none of its rules.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--charm)" },
  { tag: tags.comment, color: "#86a0a1", fontStyle: "italic" },
  { tag: tags.string, color: "var(--mint)" },
  { tag: tags.number, color: "var(--gold)" },
  { tag: tags.standard(tags.variableName), color: "#7cc7ff" },
]);

const layout = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "14px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--code-font)", lineHeight: "1.45", scrollbarColor: "var(--raised) transparent" },
    ".cm-content": { padding: "8px 0", caretColor: "var(--ink)" },
    ".cm-content ::selection": { background: "#2f6f8f" },
    ".cm-gutters": { border: "0", background: "none", color: "#6c8688" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "32px" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
    "&.cm-focused :is(.cm-activeLine, .cm-activeLineGutter)": { background: "#ffffff0d" },
    "&.cm-focused .cm-matchingBracket": { background: "#ffffff2a" },
    ".cm-warning": { "--mark": "var(--gold)" },
    "& .cm-content .cm-line.cm-warning": { background: "#ffcb3c22" },
    ".cm-error": { "--mark": "var(--alarm)" },
    "& .cm-content .cm-line.cm-error": { background: "#ff8a7030" },
    ".cm-message": {
      padding: "6px 10px",
      borderRadius: "0 0 8px 8px",
      background: "var(--mark)",
      color: "var(--night)",
      font: "600 14px / 1.3 system-ui, sans-serif",
      whiteSpace: "normal",
    },
    ".cm-tooltip": { border: "1px solid #ffffff30", borderRadius: "8px", background: "var(--raised)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { borderRadius: "8px", fontFamily: "var(--code-font)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--mint)", color: "var(--night)" },
    ".cm-completionDetail": { marginLeft: "0", fontStyle: "normal", opacity: "0.75" },
    ".cm-tooltip.cm-completionInfo": { padding: "6px 10px", font: "14px / 1.3 system-ui, sans-serif" },
    ".cm-panels": { background: "var(--panel)" },
    ".cm-textfield, .cm-button": { fontSize: "13px" },
  },
  { dark: true },
);

export const codeTheme = [layout, syntaxHighlighting(colours)];
