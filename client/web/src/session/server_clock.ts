// The server's clock and the round trip to it, estimated from pings. All times are in milliseconds.
// client/session/server_clock.cpp is the same, and both run the cases in tests/client/cases/netcode.txt.
const SAMPLES = 16;

interface Sample {
  roundTrip: number;
  /** When the ping left, less the server's time at its arrival. */
  departure: number;
}

export class ServerClock {
  private samples: Sample[] = [];
  private zero = 0;
  /** The median of recent pings. */
  roundTrip = 0;
  /** How long before a moment on local() a message must leave to arrive by then, on average. */
  uplink = 0;
  /** How much longer than that a slow ping took. The very slowest is left out. */
  uplinkJitter = 0;
  /** From the quickest recent round trip to the second slowest. */
  roundTripSpread = 0;

  get known(): boolean {
    return this.samples.length > 0;
  }

  /** The first pings are slowed by the page's own start, so it takes a few to trust the estimate. */
  get settled(): boolean {
    return this.samples.length >= 5;
  }

  add(sent: number, serverUs: bigint, received: number): void {
    const roundTrip = received - sent;

    this.samples = [{ roundTrip, departure: sent - Number(serverUs) / 1000 }, ...this.samples].slice(0, SAMPLES);
    const recent = this.samples.slice(0, SAMPLES / 2).sort((a, b) => a.roundTrip - b.roundTrip);
    this.roundTrip = recent[(recent.length - 1) >> 1]?.roundTrip ?? 0;
    // The quickest recent ping queued least, so its midpoint is nearest the truth.
    const [quickest] = recent;
    if (quickest) this.zero = quickest.departure + quickest.roundTrip / 2;
    this.roundTripSpread = (recent.at(-2)?.roundTrip ?? roundTrip) - (quickest?.roundTrip ?? 0);

    const outliers = this.samples.length >> 3;
    const departures = this.samples.map((sample) => sample.departure).sort((a, b) => a - b);
    const usual = departures.slice(outliers, departures.length - outliers);
    this.uplink = this.zero - usual.reduce((sum, departure) => sum + departure) / usual.length;
    this.uplinkJitter = this.zero - (departures[Math.min(outliers, 1)] ?? 0) - this.uplink;
  }

  local(serverUs: bigint): number {
    return this.zero + Number(serverUs) / 1000;
  }
}
