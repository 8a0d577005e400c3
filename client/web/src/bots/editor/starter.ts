/** The comment marks where each challenge's hint goes. */
export const IDEAS_LINE = "    -- Your ideas go here: raise or lower the score.\n";

/** It plays, and leaves every challenge to be won. */
export const STARTER = `-- Your snake calls move() on every tick, and goes
-- "up", "right", "down" or "left", as it returns.
local directions = {"up", "right", "down", "left"}

function move(board)
  local me = board.you
  local best, best_score = nil, -math.huge

  -- Give each direction a score, and take the best.
  for _, direction in ipairs(directions) do
    local cell = board.step(me.head, direction)
    local score = 0

    -- Nearer to the first food is better.
    local food = board.food[1]
    if food then score = -board.distance(cell, food) end
    -- A snake cannot turn back on its own neck.
    if cell == me.body[2] then score = -100 end

${IDEAS_LINE}
    if score > best_score then
      best, best_score = direction, score
    end
  end

  print("going", best)
  return best
end
`;
