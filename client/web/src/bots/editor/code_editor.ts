// CodeMirror, set up for a bot's script.
import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { codeTheme } from "./code_theme";
import { completeLua } from "./completion";
import { type Mark, problemMarks, setMarks } from "./problem_marks";

export class CodeEditor {
  /** For the page to put where it likes. */
  readonly element = document.createElement("div");
  private readonly view: EditorView;

  constructor(
    text: string,
    private readonly onEdit: (text: string) => void,
  ) {
    // The Content-Security-Policy forbids <style> elements. In a shadow root, CodeMirror adopts a sheet instead.
    const root = this.element.attachShadow({ mode: "open" });
    this.view = new EditorView({ root, parent: root, state: this.stateOf(text) });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** As one edit, which can be undone. */
  set text(insert: string) {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({
      changes,
      selection: { anchor: 0 },
      annotations: isolateHistory.of("full"),
      scrollIntoView: true,
    });
  }

  /** Shows another text, with nothing to undo. It does not call `onEdit`. */
  reset(text: string): void {
    this.view.setState(this.stateOf(text));
  }

  /** Replaces the marks, and brings the first into sight. */
  mark(marks: Mark[]): void {
    const first = marks.find(({ line }) => line > 0);
    const scroll = first ? [EditorView.scrollIntoView(this.endOf(first.line), { yMargin: 100 })] : [];
    this.view.dispatch({ effects: [setMarks.of(marks), ...scroll] });
  }

  goToLine(line: number): void {
    const anchor = this.endOf(line);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  private endOf(line: number): number {
    const { doc } = this.view.state;
    return doc.line(Math.min(line, doc.lines)).to;
  }

  private stateOf(doc: string): EditorState {
    const extensions = [
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [completeLua], icons: false }),
      StreamLanguage.define(lua),
      codeTheme,
      problemMarks,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Your bot's code" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.onEdit(this.text)),
      keymap.of([
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
      ]),
    ];
    return EditorState.create({ doc, extensions });
  }
}
