import type { App } from "../app/app";
import { Editor } from "./editor";
import { SharedMapPage } from "./shared_page";

export function Section({ app, path }: { app: App; path: string }) {
  const id = /^maps\/([^?#]+)/.exec(path)?.[1];
  return id ? <SharedMapPage key={id} app={app} id={id} /> : <Editor app={app} />;
}
