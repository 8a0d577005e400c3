// A browser's "Translate" replaces text nodes with its own, so an update to the original would not be seen. Each run
// of text is therefore given an element, which is replaced whenever the text changes.
import { type ComponentChild, Fragment, h, options, type VNode } from "preact";

const TEXT_ELEMENT = "x-text";
/** Names, links and keys. */
const UNTRANSLATED: unknown[] = ["bdi", "output", "kbd", "pre"];

const isText = (child: ComponentChild) => typeof child === "string" || typeof child === "number";
const TextRun = ({ text }: { text: string }) => h(TEXT_ELEMENT, { key: text }, text);

// The other children keep their positions, by which Preact matches them.
function withTextRuns(children: ComponentChild[]): ComponentChild[] {
  let run = "";
  return children.map((child, index) => {
    if (!isText(child)) return child;
    run += child;
    if (isText(children[index + 1])) return null;
    const text = run;
    run = "";
    return text.trim() ? h(TextRun, { text }) : text;
  });
}

export function allowTranslation(): void {
  options.vnode = ({ type, props }: VNode<{ translate?: boolean }>) => {
    if (UNTRANSLATED.includes(type)) {
      props.translate = false;
    } else if (type === Fragment || (typeof type === "string" && type !== TEXT_ELEMENT && type !== "option")) {
      const children = Array.isArray(props.children) ? props.children : [props.children];
      props.children = withTextRuns(children);
    }
  };
}
