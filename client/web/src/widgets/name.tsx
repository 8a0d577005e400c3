/** A name in a row that may be too narrow. A number at its end, which may be all that tells it apart, is never cut. */
export function Name({ name }: { name: string }) {
  const [, start = name, number] = /^(.+?)(\d{1,3})$/.exec(name) ?? [];
  return (
    <bdi class="cut">
      <span>{start}</span>
      {number && <span>{number}</span>}
    </bdi>
  );
}
