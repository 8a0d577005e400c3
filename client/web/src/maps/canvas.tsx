import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { contextOf } from "../paint/shapes";
import { Camera } from "./camera";
import { Grid } from "./grid";
import { Painter, type Picture } from "./painter";

const MAX_DENSITY = 2;

/** Paints a canvas after each render and resize, and once a frame when `redraw` has been called. */
export function useMapCanvas(camera: Camera, picture: () => Picture) {
  const ref = useRef<HTMLCanvasElement>(null);
  const latest = useRef({ picture, redraw: () => {} }).current;
  latest.picture = picture;
  useLayoutEffect(() => {
    const canvas = ref.current;
    if (!canvas) return undefined;
    const painter = new Painter(contextOf(canvas), camera);
    let request = 0;
    const paint = () => {
      request = 0;
      const shown = latest.picture();
      camera.frame(canvas, shown.grid, canvas.width / Math.max(1, canvas.clientWidth));
      painter.paint(shown);
    };
    latest.redraw = () => {
      request ||= requestAnimationFrame(paint);
    };
    const observer = new ResizeObserver(() => {
      const density = Math.min(devicePixelRatio, MAX_DENSITY);
      canvas.width = Math.max(1, Math.round(canvas.clientWidth * density));
      canvas.height = Math.max(1, Math.round(canvas.clientHeight * density));
      cancelAnimationFrame(request);
      paint();
    });
    observer.observe(canvas);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(request);
    };
  }, [camera, latest]);
  useLayoutEffect(() => latest.redraw());
  return { ref, redraw: () => latest.redraw() };
}

/** A whole map, to look at. `label` is empty if it only decorates. */
export function MapPreview({ text, label = "" }: { text: string; label?: string }) {
  const grid = useMemo(() => Grid.fromText(text), [text]);
  const camera = useMemo(() => new Camera(), []);
  const { ref } = useMapCanvas(camera, () => ({ grid }));
  return (
    <span class="map-preview">
      <canvas ref={ref} role="img" aria-label={label} aria-hidden={!label} />
    </span>
  );
}
