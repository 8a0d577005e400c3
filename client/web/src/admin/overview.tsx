// The first page: health, the last hour, the store and the limits, for all nodes together.
import type { NodeStatus, Overview, Sample, Store } from "./api";
import { Chart } from "./chart";
import { bytes, count, plural, span } from "./words";

const SAMPLE_SECONDS = 10;
const KINDS: Record<string, string> = {
  replays: "Replays",
  rooms: "Saved rooms",
  maps: "Shared maps",
  scripts: "Bots' scripts",
  league_games: "League games",
  other: "Players, scores and the rest",
};

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const worst = (values: number[]) => Math.max(0, ...values);

function troubleOf(node: Overview["nodes"][number]): string {
  if (!node.answering) return "does not answer";
  if (!node.healthy) return "has a tick thread that is stuck";
  if (node.store_failing) return "cannot write to the store";
  return node.ready ? "" : "is not ready for players";
}

export function problemsOf({ nodes, store }: Overview): string[] {
  const problems = nodes.filter(troubleOf).map((node) => `${node.id || "The server"} ${troubleOf(node)}.`);
  const free = store?.disk_free_bytes ?? Infinity;
  if (free < Math.min((store?.disk_bytes ?? 0) / 10, 5 * 2 ** 30))
    problems.push(`The disk has only ${bytes(free)} left.`);
  return problems;
}

function Meter(props: { label: string; used: number; most: number; show?: (value: number) => string }) {
  const { label, used, most, show = count } = props;
  return (
    <label class="meter">
      <span>{label}</span>
      <span class="note">
        {show(used)} of {show(most)}
      </span>
      <progress class={used > 0.85 * most ? "high" : undefined} value={used} max={most} />
    </label>
  );
}

function StoreCard({ store }: { store: Store | null }) {
  if (!store) return <section class="card">This server keeps no store.</section>;
  return (
    <section class="card" aria-label="Store">
      <h3>Store</h3>
      <p class="figure">
        {bytes(store.bytes)} <small>{plural(store.players, "player")}</small>
      </p>
      <dl>
        {store.kinds.map((kind) => (
          <div key={kind.kind}>
            <dt>
              {KINDS[kind.kind] ?? kind.kind} {kind.kind !== "other" && <small>{count(kind.count)}</small>}
            </dt>
            <dd>{bytes(kind.bytes)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Limits({ nodes, store }: { nodes: NodeStatus[]; store: Store | null }) {
  const meter = (label: string, key: "connections" | "rooms" | "room_memory_bytes", show?: typeof bytes) => (
    <Meter
      label={label}
      used={sum(nodes.map((node) => node[key]))}
      most={sum(nodes.map((node) => node.limits[key]))}
      show={show}
    />
  );
  const limits = nodes[0]?.limits;
  return (
    <section class="card" aria-label="Limits">
      <h3>Limits</h3>
      {meter("Connections", "connections")}
      {meter("Rooms", "rooms")}
      {meter("Room memory", "room_memory_bytes", bytes)}
      {store && (
        <Meter
          label={`Replays, kept ${plural(store.replay_days, "day")}`}
          used={store.kinds.find(({ kind }) => kind === "replays")?.bytes ?? 0}
          most={store.replay_limit_bytes}
          show={bytes}
        />
      )}
      {store?.disk_bytes && (
        <Meter
          label="Disk"
          used={store.disk_bytes - (store.disk_free_bytes ?? 0)}
          most={store.disk_bytes}
          show={bytes}
        />
      )}
      {limits && (
        <p class="note">
          One address may have {count(limits.connections_per_address)} connections, and{" "}
          {count(limits.new_names_per_hour)} new names an hour.
        </p>
      )}
    </section>
  );
}

function NodeList({ nodes }: { nodes: Overview["nodes"] }) {
  const refusals = new Map<string, number>();
  for (const [cause, times] of nodes.flatMap((node) => (node.answering ? Object.entries(node.refusals) : [])))
    refusals.set(cause, (refusals.get(cause) ?? 0) + times);
  return (
    <section class="card" aria-label="Nodes">
      <h3>{nodes.length > 1 ? "Nodes" : "Server"}</h3>
      <dl>
        {nodes.map((node) => (
          <div key={node.id}>
            <dt>
              <span class={troubleOf(node) ? "dot bad" : "dot"} /> <bdi>{node.id || "This server"}</bdi>
              <br />
              <small>{node.answering && `${node.version}, up ${span(node.uptime_seconds)}`}</small>
            </dt>
            <dd>{troubleOf(node) || (node.answering && plural(node.players, "player"))}</dd>
          </div>
        ))}
      </dl>
      <h3>Refusals since the start</h3>
      <dl>
        {[...refusals].map(([cause, times]) => (
          <div key={cause}>
            <dt>{cause.replace(/_/g, " ")}</dt>
            <dd>{count(times)}</dd>
          </div>
        ))}
      </dl>
      {refusals.size === 0 && <p class="note">None</p>}
    </section>
  );
}

export function OverviewPage({ overview }: { overview: Overview }) {
  const nodes = overview.nodes.filter((node) => node.answering);
  const samples = new Map<number, Sample[]>();
  for (const sample of nodes.flatMap((node) => node.history))
    samples.set(sample.time, [...(samples.get(sample.time) ?? []), sample]);
  // Nodes take a sample up to a second apart, and the newest would dip until all have.
  const newest = Math.min(...nodes.map((node) => node.history.at(-1)?.time ?? Infinity));
  const times = [...samples.keys()].filter((time) => time <= newest).sort((a, b) => a - b);
  const series = (key: keyof Sample, combine = sum) =>
    times.map((time) => combine((samples.get(time) ?? []).map((sample) => sample[key])));
  const lateness = series("lateness_ms", worst);
  const refusals = series("refusals");
  const total = (key: "players" | "rooms") => count(sum(nodes.map((node) => node[key])));
  const hidden = overview.names_being_hidden;
  return (
    <>
      {hidden > 0 && (
        <p class="note">
          Taking {plural(hidden, "name")} out of stored replays. Players already cannot see{" "}
          {hidden === 1 ? "it" : "them"}.
        </p>
      )}
      <div class="charts">
        <Chart
          label="Players in rooms"
          now={total("players")}
          colour="#40dea0"
          times={times}
          values={series("players")}
        />
        <Chart label="Rooms" now={total("rooms")} colour="#6cb8ff" times={times} values={series("rooms")} />
        <Chart
          label="Tick lateness, 99th percentile"
          now={lateness.at(-1) ? `under ${lateness.at(-1)} ms` : "no ticks"}
          colour="#ffcb3c"
          times={times}
          values={lateness}
        />
        <Chart
          label={`Refusals per ${SAMPLE_SECONDS} s`}
          now={`${count(sum(refusals))} this hour`}
          colour="#ff8a70"
          times={times}
          values={refusals}
        />
      </div>
      <div class="cards">
        <Limits nodes={nodes} store={overview.store} />
        <StoreCard store={overview.store} />
        <NodeList nodes={overview.nodes} />
      </div>
    </>
  );
}
