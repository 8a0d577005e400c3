// Ways to hand a link to someone else.
import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import type { App } from "../app/app";
import { Button } from "./controls";
import { LocalAddress } from "./local_address";

export function QrCode({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const code = encode(text, { border: 3 });
    const squares = code.data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    return { size: code.size, path: squares.join("") };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <path d={path} />
    </svg>
  );
}

export function CopyField({ label, text, shareable }: { label: string; text: string; shareable?: boolean }) {
  const field = useRef<HTMLOutputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = () => {
    if (field.current) getSelection()?.selectAllChildren(field.current);
    // Unlike the clipboard API, this also works on plain HTTP.
    if (document.execCommand("copy")) setCopied(text);
  };
  // Closing the share sheet without a choice is reported as a failure.
  const share = () => navigator.share({ url: text }).catch(() => {});
  const done = copied === text;
  return (
    <div class="copy">
      <output ref={field} aria-label={label}>
        {text}
      </output>
      <Button label={done ? "Copied" : "Copy"} icon={done ? "check" : "copy"} onClick={copy} />
      {shareable && "share" in navigator && <Button label="Share" icon="share" look="icon" onClick={share} />}
    </div>
  );
}

/** A code for people to read and type. */
export function ShortCode({ label, code }: { label: string; code: string }) {
  return (
    <p class="short-code">
      {label} <output aria-label={label}>{code}</output>
    </p>
  );
}

export function SharedLink({
  app,
  label,
  link,
  children,
}: {
  app: App;
  label: string;
  link: string;
  children?: ComponentChildren;
}) {
  return (
    <div class="shared-link">
      <QrCode text={link} />
      <CopyField label={label} text={link} shareable />
      <LocalAddress app={app} />
      {children}
    </div>
  );
}
