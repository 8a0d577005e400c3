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
