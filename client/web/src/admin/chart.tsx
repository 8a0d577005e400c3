// One measure over the last hour.
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";

const HEIGHT = 130;

export function Chart(props: {
  label: string;
  now: string;
  colour: string;
  times: number[];
  values: (number | null)[];
}) {
  const { label, now, colour, times, values } = props;
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>();
  useEffect(() => {
    const element = box.current;
    if (!element) return undefined;
    const axis = { stroke: "#9ab2b3", grid: { stroke: "#ffffff10" }, ticks: { show: false } };
    const clock = (time: number) => new Date(time * 1000).toLocaleTimeString(undefined, { timeStyle: "short" });
    const chart = new uPlot(
      {
        width: element.clientWidth,
        height: HEIGHT,
        legend: { show: false },
        cursor: { show: false },
        scales: {
          x: { range: (_, __, last) => [last - 3600, last] },
          y: { range: (_, __, most) => [0, Math.max(4, Math.ceil(most * 1.15))] },
        },
        axes: [
          { ...axis, size: 26, space: 80, values: (_, ticks) => ticks.map(clock) },
          { ...axis, size: 46, space: 24 },
        ],
        series: [{}, { stroke: colour, fill: `${colour}22`, width: 2 }],
      },
      [[], []],
      element,
    );
    plot.current = chart;
    const observer = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, [colour]);
  useEffect(() => plot.current?.setData([times, values]), [times, values]);
  return (
    <section class="card" aria-label={label}>
      <h3>{label}</h3>
      <p class="figure">{now}</p>
      <div ref={box} role="img" aria-label={`${label}, over the last hour`} />
    </section>
  );
}
