// Line icons on a 24 by 24 grid. They decorate a label, so screen readers skip them.
const PATHS = {
  back: "M15 5l-7 7 7 7",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  bot: "M5 8h14v11H5zM12 8V4M9 13v1M15 13v1M2 12v3M22 12v3",
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  check: "M5 13l5 5L19 7",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  door: "M10 4H5v16h5M15 8l4 4-4 4M19 12H10",
  enter: "M14 4h5v16h-5M10 8l4 4-4 4M14 12H4",
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  film: "M4 5h16v14H4zM10 9l5 3-5 3z",
  full: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  help: "M8.5 9a3.5 3.5 0 1 1 5 3.2Q12 13 12 15M12 19v.1",
  invite: "M10 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M3 20q1-6 7-6t7 6M20 8v6M17 11h6",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  map: "M4 4h16v16H4zM4 12h6V8M14 4v6h2M10 20v-4h6v-2",
  menu: "M4 6h16M4 12h16M4 18h16",
  muted: "M3 9h4l5-4v14l-5-4H3zM16 9l6 6M22 9l-6 6",
  pad: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  palette: "M12 3q7 8 7 12a7 6 0 0 1-14 0q0-4 7-12",
  pause: "M8 5v14M16 5v14",
  person: "M12 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M5 20q1-6 7-6t7 6",
  play: "M7 5l12 7-12 7z",
  plus: "M12 5v14M5 12h14",
  restart: "M5 4v5h5M5 9a8 8 0 1 1-.5 5",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  screen: "M3 4h18v12H3zM8 20h8M12 16v4",
  share: "M12 15V4M8 7l4-4 4 4M5 12v8h14v-8",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  sound: "M3 9h4l5-4v14l-5-4H3zM16 9q2 3 0 6M19 6q4 6 0 12",
  stepBack: "M6 6v12M18 6l-8 6 8 6z",
  stepForward: "M18 6v12M6 6l8 6-8 6z",
  stop: "M6 6h12v12H6z",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
  up: "M5 15l7-7 7 7",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
