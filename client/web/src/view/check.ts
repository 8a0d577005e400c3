// The terms of the check value in docs/protocol.md. Sums are reduced to 64 bits when they are mixed.
import type { Status } from "../protocol/messages";
import type { Cell } from "./board";

function mix(value: bigint): bigint {
  let v = BigInt.asUintN(64, value);
  v = BigInt.asUintN(64, (v ^ (v >> 30n)) * 0xbf58476d1ce4e5b9n);
  v = BigInt.asUintN(64, (v ^ (v >> 27n)) * 0x94d049bb133111ebn);
  return v ^ (v >> 31n);
}

function term(tag: number, what: number, { x, y }: Cell): bigint {
  return mix((BigInt((tag << 24) | ((what & 0xff) << 16) | (y & 0xffff)) << 32n) | BigInt(x >>> 0));
}

export const bodyTerm = (seat: number, cell: Cell) => term(1, seat, cell);
export const groundTerm = (ground: number, cell: Cell) => (ground === 0 ? 0n : term(2, ground, cell));
export const itemTerm = (kind: number, cell: Cell) => (kind === 0 ? 0n : term(3, kind, cell));

export function snakeTerm(status: Status, head: Cell, health: number): bigint {
  return mix(term(4, status.seat, head) + (BigInt(status.score) << 32n) + BigInt(status.growing * 256 + health));
}

export function checkValue(sum: bigint, tick: number): number {
  return Number(BigInt.asUintN(32, mix(sum + BigInt(tick))));
}
