// Fits the board to the screen. A wide board on a tall screen is turned a quarter, so that its right edge is at
// the top. A board too large to play at one glance is shown in part, around one snake.
import { clamp, closing, inset, type Rect, towards, type Vec } from "./plane";

const PAN_MS = 180;
// Turning the board has to make its cells this much larger to be worth it.
const WORTH_TURNING = 1.12;

/** Sizes of a cell, in pixels. */
export interface Zoom {
  /** Below this, the camera follows a snake instead of showing the whole board. */
  smallest: number;
  following: number;
  largest: number;
}

/** Maps cells to the canvas's pixels. */
export class Projection {
  constructor(
    /** The part of the canvas that shows the board. */
    readonly frame: Rect,
    /** The pixel at the centre of cell (0, 0). */
    readonly zero: Vec,
    readonly cell: number,
    readonly turned: boolean,
    /** Whether some of the board is out of sight. */
    readonly partial: boolean,
  ) {}

  pixel(point: Vec): Vec {
    const { x, y } = orient(point, this.turned);
    return { x: this.zero.x + x * this.cell, y: this.zero.y + y * this.cell };
  }

  pixels(area: Rect): Rect {
    const { x, y, width, height } = orientRect(area, this.turned);
    const { zero, cell } = this;
    return { x: zero.x + x * cell, y: zero.y + y * cell, width: width * cell, height: height * cell };
  }

  /** What the frame shows, in cells, with a margin around it. */
  seen(margin: number): Rect {
    const { frame, zero, cell } = this;
    const [x, y] = [(frame.x - zero.x) / cell, (frame.y - zero.y) / cell];
    const [width, height] = [frame.width / cell, frame.height / cell];
    return inset(
      this.turned ? { x: -y - height, y: x, width: height, height: width } : { x, y, width, height },
      -margin,
    );
  }

  /** Makes the context draw in cells, counted from `origin`. */
  enter(context: CanvasRenderingContext2D, origin: Vec): void {
    const { x, y } = this.pixel(origin);
    if (this.turned) context.setTransform(0, -this.cell, this.cell, 0, x, y);
    else context.setTransform(this.cell, 0, 0, this.cell, x, y);
  }
}

export function orient(point: Vec, turned: boolean): Vec {
  return turned ? { x: point.y, y: -point.x } : point;
}

function orientRect(area: Rect, turned: boolean): Rect {
  return turned ? { x: area.y, y: -area.x - area.width, width: area.height, height: area.width } : area;
}

// The nearest centre from which a view this wide stays between the board's edges.
function keptInside(centre: number, view: number, start: number, extent: number): number {
  const slack = Math.max(0, (extent - view) / 2);
  return clamp(centre, start + extent / 2 - slack, start + extent / 2 + slack);
}

export class Camera {
  private centre: Vec | undefined;

  aim(area: Rect, space: Rect, zoom: Zoom, mayTurn: boolean, focus: Vec | undefined, stepMs: number): Projection {
    const upright = Math.min(space.width / area.width, space.height / area.height);
    const sideways = Math.min(space.width / area.height, space.height / area.width);
    const turned = mayTurn && area.width > area.height && sideways > upright * WORTH_TURNING;
    const fitting = turned ? sideways : upright;
    const partial = fitting < zoom.smallest;
    // Whole pixels keep the edges of cells sharp.
    const cell = Math.max(1, Math.floor(partial ? zoom.following : Math.min(fitting, zoom.largest)));
    const board = orientRect(area, turned);
    const width = Math.floor(clamp(space.width, 0, board.width * cell));
    const height = Math.floor(clamp(space.height, 0, board.height * cell));
    const x = Math.round(space.x + (space.width - width) / 2);
    const y = Math.round(space.y + (space.height - height) / 2);

    const inside = (point: Vec) => ({
      x: keptInside(point.x, width / cell, board.x, board.width),
      y: keptInside(point.y, height / cell, board.y, board.height),
    });
    const target = focus && inside(orient(focus, turned));
    if (target) this.centre = this.centre ? towards(this.centre, target, closing(stepMs, PAN_MS)) : target;
    const centre = inside(this.centre ?? { x: board.x + board.width / 2, y: board.y + board.height / 2 });
    const zero = {
      x: Math.round(x + width / 2 - (centre.x + 0.5) * cell) + cell / 2,
      y: Math.round(y + height / 2 - (centre.y + 0.5) * cell) + cell / 2,
    };
    return new Projection({ x, y, width, height }, zero, cell, turned, partial);
  }
}
