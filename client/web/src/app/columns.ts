// The server measures names and messages in terminal columns, so a wide character counts as two.
const ZERO_WIDTH = /[\p{M}\p{Cf}]/u;
const WIDE =
  /[\p{Emoji_Presentation}\p{Ideographic}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\ufe10-\ufe6f\uff01-\uff60\uffe0-\uffe6]/u;

export function clipToColumns(text: string, most: number): string {
  let columns = 0;
  const fits = (character: string) => {
    columns += ZERO_WIDTH.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
    return columns <= most;
  };
  return [...text].filter(fits).join("");
}
