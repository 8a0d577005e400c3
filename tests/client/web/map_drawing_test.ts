// The map editor's tools, history and camera.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../../../client/web/src/maps/camera";
import { Drawing } from "../../../client/web/src/maps/drawing";
import { Grid } from "../../../client/web/src/maps/grid";
import type { Tool } from "../../../client/web/src/maps/tools";

const rowsOf = (grid: Grid) => grid.toText().trim().replaceAll("\n", " ");
const gridOf = (rows: string) => Grid.fromText(rows.replaceAll(" ", "\n"));

/** Each stroke is the cells that it passes, as "x,y x,y". */
function drawn(tool: Partial<Tool>, strokes: string[], grid = new Grid(5, 4)): Drawing {
  const drawing = new Drawing(grid);
  for (const stroke of strokes) {
    const cells = stroke.split(" ").map((cell) => {
      const [x = 0, y = 0] = cell.split(",").map(Number);
      return { x, y };
    });
    for (const cell of cells) {
      if (drawing.stroke) drawing.extend(cell);
      else drawing.begin({ brush: "wall", shape: "pen", mirror: "off", ...tool }, cell);
    }
    drawing.commit();
  }
  return drawing;
}

const STROKES: [string, Partial<Tool>, string[], string, string?][] = [
  ["a fast pen leaves no gaps", {}, ["0,0 4,0 4,2"], "##### ....# ....# ....."],
  ["a pen draws nothing while it is outside", {}, ["3,0 6,0 6,3 4,3"], "...## ..... ..... ....#"],
  ["a line keeps only its last position", { shape: "line" }, ["0,0 4,0 3,3"], "#.... .#... ..#.. ...#."],
  ["a rectangle is hollow", { shape: "rectangle" }, ["3,3 0,1"], "..... ####. #..#. ####."],
  ["a block stops at the edge", { shape: "block" }, ["3,2 9,9"], "..... ..... ...## ...##"],
  ["a fill stops at other marks", { shape: "fill" }, ["0,0"], "###.. ###.. ##... .....", "..#.. ..#.. ##... ....."],
  ["four ways make four copies", { mirror: "fourWays" }, ["0,0 1,0"], "##.## ..... ..... ##.##"],
  ["a half turn makes one copy", { mirror: "halfTurn" }, ["0,0 1,0"], "##... ..... ..... ...##"],
  ["a new start faces the longest run", { brush: "start" }, ["4,1"], "..... ....< ..... ....."],
  ["a tap turns a start", { brush: "start" }, ["4,1", "4,1"], "..... ....^ ..... ....."],
  [
    "a mirrored start faces the other way",
    { brush: "start", mirror: "halfTurn" },
    ["1,0 1,2"],
    ".v... ..... ..... ...^.",
  ],
  ["two taps make a two-way warp", { brush: "twoWay" }, ["0,0", "4,0", "2,2"], "A...A ..... ..B.. ....."],
  ["a drag makes a one-way warp", { brush: "oneWay" }, ["0,0 2,2 4,3"], "A.... ..... ..... ....a"],
  ["a second tap on a warp's end changes nothing", { brush: "twoWay" }, ["0,0", "0,0"], "A.... ..... ..... ....."],
  [
    "mirrored warps get their own letters",
    { brush: "oneWay", mirror: "leftRight" },
    ["0,0", "1,3"],
    "A...B ..... ..... .a.b.",
  ],
  ["an exit gets its way in back", { brush: "oneWay" }, ["0,0"], "C.... ..c.. ..... .....", "..... ..c.. ..... ....."],
  ["a random warp needs no partner", { brush: "random" }, ["2,1"], "..... ..?.. ..... ....."],
];

for (const [name, tool, strokes, after, before] of STROKES) {
  test(name, () => assert.equal(rowsOf(drawn(tool, strokes, before ? gridOf(before) : undefined).grid), after));
}

test("undo takes back a whole stroke, and redo brings it back", () => {
  const drawing = drawn({}, ["0,0", "0,1 2,1 4,1", "0,0"]);
  drawing.undo();
  assert.equal(rowsOf(drawing.grid), "#.... ..... ..... .....");
  drawing.redo();
  assert.equal(rowsOf(drawing.grid), "#.... ##### ..... .....");
});

test("a change after an undo ends redo", () => {
  const drawing = drawn({}, ["0,0"]);
  drawing.undo();
  drawing.replace(new Grid(6, 6));
  assert.equal(drawing.canRedo, false);
});

test("resizing moves a border with its gaps", () => {
  const grid = gridOf("##.## #>..# #.... #...# #####");
  assert.equal(rowsOf(grid.resized(7, 6, false)), "##.#### #>....# #...... #.....# #.....# #######");
  assert.equal(rowsOf(grid.resized(7, 7, true).resized(5, 5, true)), rowsOf(grid));
});

test("resizing adds no border to a map without one", () => {
  assert.equal(rowsOf(gridOf("#.. .#. ...").resized(4, 2, false)), "#... .#..");
});

test("zooming keeps the cell under the pointer", () => {
  const camera = new Camera();
  camera.frame({ width: 600, height: 600 }, { width: 256, height: 256 }, 1);
  const pixel = { x: 201, y: 411 };
  camera.zoomBy(4, pixel);
  const before = camera.cellAt(pixel);
  camera.zoomBy(3, pixel);
  assert.deepEqual(camera.cellAt(pixel), before);
});

test("the map cannot be moved out of sight", () => {
  const camera = new Camera();
  camera.frame({ width: 600, height: 600 }, { width: 100, height: 100 }, 1);
  camera.zoomBy(4);
  camera.panBy(-1e6, 1e6);
  assert.deepEqual(camera.cellAt({ x: 585, y: 15 }), { x: 99, y: 0 });
});
