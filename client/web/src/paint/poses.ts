// Snakes that are not on a board: the logo, the swatches and the pictures of modes.
import { eased, saturate } from "../motion/plane";
import type { Skin } from "./palette";
import type { Figure } from "./snake";

/** A snake that faces right with its head at (x, 0). `seconds` moves the wave along its body. */
export function slithering(skin: Skin, x: number, length: number, sway: number, seconds = 1): Figure {
  const heightAt = (along: number) => sway * (0.25 + 0.75 * eased(along / 2)) * Math.sin(along * 1.7 - seconds * 2.6);
  const sections = Array.from({ length: Math.round(length * 10) + 1 }, (_, index) => {
    const along = index / 10;
    const angle = Math.atan2(heightAt(along) - heightAt(along + 0.01), 0.01);
    const thinning = 1 - saturate((length - along) / (0.7 * length));
    const halfWidth = 0.35 - 0.28 * thinning ** 2;
    return { x: x - along, y: heightAt(along), forwardX: Math.cos(angle), forwardY: Math.sin(angle), halfWidth, along };
  });
  const facing = Math.atan2(heightAt(0) - heightAt(0.5), 0.5);
  return { sections, facing, gaze: { x: 1, y: 0 }, skin, own: false, mood: "awake", seconds, detailed: true };
}
