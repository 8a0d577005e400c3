// Up to a room's worth of names for a projector, in the largest letters that fit.
import { useMemo } from "preact/hooks";
import { shortenNames } from "../app/names";
import { contextOf } from "../paint/shapes";
import * as pb from "../protocol/messages";
import { Swatch } from "../widgets/pictures";

interface Row {
  name: string;
  look?: pb.Look;
  place?: number;
  value: string | number;
  faint?: boolean;
}

interface Props {
  label: string;
  rows: Row[];
  perColumn: number;
  /** A longer name is shortened, so that it does not make all the others small. */
  mostLetters?: number;
}

let ruler: CanvasRenderingContext2D | undefined;

/** In em, in the page's own font, whose digits are all as wide as 0 here. */
function widest(texts: string[], weight: number): number {
  ruler ??= contextOf(document.createElement("canvas"));
  const context = ruler;
  context.font = `${weight} 100px ${getComputedStyle(document.body).fontFamily}`;
  return Math.max(0, ...texts.map((text) => context.measureText(text.replace(/\d/g, "0")).width / 100));
}

export function NameGrid({ label, rows, perColumn, mostLetters = 20 }: Props) {
  const columns = Math.max(1, Math.ceil(rows.length / perColumn));
  // Sorted, so that a change of places measures nothing again. No name or value has a line break.
  const names = rows
    .map(({ name }) => name)
    .sort()
    .join("\n");
  const values = [...new Set(rows.map(({ value }) => `${value}`.replace(/\d/g, "0")))].sort().join("\n");
  const { shortened, nameWidth } = useMemo(() => {
    const whole = names.split("\n");
    const short = shortenNames(whole, mostLetters);
    return { shortened: new Map(whole.map((name, index) => [name, short[index]])), nameWidth: widest(short, 400) };
  }, [names, mostLetters]);
  const valueWidth = useMemo(() => widest(values.split("\n"), 700), [values]);
  return (
    <ol
      class="name-grid"
      aria-label={label}
      style={{
        "--columns": `${columns}`,
        "--text-width": `${nameWidth + valueWidth}`,
        "--rows": `${Math.max(6, Math.ceil(rows.length / columns))}`,
      }}
    >
      {rows.map(({ name, look = pb.Look.create(), place, value, faint }) => (
        <li key={name} class={faint ? "out" : undefined}>
          {place && <span class="place">{place}</span>}
          <Swatch look={look} large />
          <bdi>{shortened.get(name)}</bdi>
          <b>{value}</b>
        </li>
      ))}
    </ol>
  );
}
