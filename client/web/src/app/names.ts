import { clipToColumns } from "./columns";

const MAX_NAME_COLUMNS = 20;
const ADJECTIVES = "Bold Brave Calm Cheeky Dizzy Happy Hungry Jolly Lucky Nimble Quick Shiny Sly Sunny Swift Wily";
const NOUNS = "Asp Coil Fang Garter Hiss Loop Noodle Racer Rattler Scale Slider Squiggle Twist Wiggle Worm Zigzag";

function oneOf(list: string): string {
  const words = list.split(" ");
  return words[Math.floor(Math.random() * words.length)] ?? "";
}

/** A name for someone who has not chosen one. */
export function suggestName(): string {
  return `${oneOf(ADJECTIVES)} ${oneOf(NOUNS)} ${10 + Math.floor(Math.random() * 90)}`;
}

export function isSuggested(name: string): boolean {
  const [, adjective = "", noun = ""] = /^(\w+) (\w+) \d\d$/.exec(name) ?? [];
  return ADJECTIVES.split(" ").includes(adjective) && NOUNS.split(" ").includes(noun);
}

/** A guest's own name stays free for their own device. `number` counts from 1. */
export function guestName(name: string, number: number): string {
  const suffix = number > 1 ? ` (guest ${number})` : " (guest)";
  return clipToColumns(name, MAX_NAME_COLUMNS - suffix.length).trim() + suffix;
}

/** Cuts each name to `most` characters, keeping a part that no other name has. One with no such part stays whole. */
export function shortenNames(names: string[], most: number): string[] {
  return names.map((name) => {
    const letters = [...name];
    if (letters.length <= most) return name;
    const others = names.filter((other) => other !== name);
    const part = (from: number, to?: number) => letters.slice(from, to).join("");
    // Numbered names differ at the end.
    for (let kept = /\d$/.test(name) ? 3 : 0; kept < most; kept++) {
      const [head, tail] = [part(0, most - 1 - kept), part(letters.length - kept)];
      if (!others.some((other) => other.startsWith(head) && other.endsWith(tail))) return `${head}…${tail}`;
    }
    for (let from = 1; from + most - 2 < letters.length; from++) {
      const middle = part(from, from + most - 2);
      if (!others.some((other) => other.includes(middle))) return `…${middle}…`;
    }
    return name;
  });
}
