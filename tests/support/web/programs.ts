// The real programs, run in a folder of their own.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Only a failing test waits this long. */
export const PATIENCE_MS = 60_000;

export const programPath = (name: string) => join(process.env.SNAKEPIT_BIN_DIR ?? "", name);

const folder = mkdtempSync(join(tmpdir(), "snakepit-web-"));
const children = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

export const newFolder = () => mkdtempSync(join(folder, "run-"));

/** Polls until `probe` gives something truthy, and returns that. */
export async function until<T>(what: string, probe: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const result = await probe();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export class Program {
  /** Both of its output streams. */
  output = "";
  readonly child: ChildProcess;

  constructor(command: string, args: string[]) {
    const env = { PATH: process.env.PATH, HOME: newFolder(), TERM: "xterm-256color", LANG: "C.UTF-8" };
    this.child = spawn(command, args, { env });
    children.add(this.child);
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.on("data", (bytes) => {
        this.output += bytes;
      });
    }
  }

  async kill(): Promise<void> {
    if (this.child.kill("SIGKILL")) await once(this.child, "close");
    children.delete(this.child);
  }
}

export class Server {
  port = 0;
  private program: Program | undefined;
  readonly data = newFolder();

  constructor(private readonly flags: string[] = []) {}

  get address(): string {
    return `127.0.0.1:${this.port}`;
  }

  /** With the flag --http. */
  get httpAddress(): string {
    return /http on (\S+)/.exec(this.program?.output ?? "")?.[1] ?? "";
  }

  /** After kill(), it starts on the same port with the same store. */
  async start(): Promise<this> {
    const store = this.flags.includes("--store") ? [] : ["--data", this.data];
    const program = new Program(programPath("snakepit-server"), ["--listen", this.address, ...store, ...this.flags]);
    this.program = program;
    const listening = await until("the server to listen", () => {
      if (program.child.exitCode !== null) throw new Error(`The server exited: ${program.output}`);
      return /listening on \S*?127\.0\.0\.1:(\d+)/.exec(program.output);
    });
    this.port = Number(listening[1]);
    return this;
  }

  /** Sends SIGHUP, and waits until the log has that text. */
  async hangUp(logged: string): Promise<void> {
    this.program?.child.kill("SIGHUP");
    await until(`"${logged}" in the log`, () => this.program?.output.includes(logged));
  }

  async kill(): Promise<void> {
    await this.program?.kill();
  }
}
