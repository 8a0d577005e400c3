// The short message at the edge of every screen, which clears itself.
const NOTICE_MS = 6000;

export class Notice {
  text = "";
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onChange: () => void) {}

  show(text: string): void {
    this.text = text;
    clearTimeout(this.timer);
    if (text) this.timer = setTimeout(() => this.show(""), NOTICE_MS);
    this.onChange();
  }
}
