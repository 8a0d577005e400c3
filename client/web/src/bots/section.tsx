export function Section() {
  return <main class="bots" />;
}
