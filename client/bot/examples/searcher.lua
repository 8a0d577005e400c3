-- Looks ahead with board.simulate. It takes the move whose worst case is best, if the nearest rival answers as
-- well as it can and the others go straight on. This is minimax with alpha-beta pruning.
local WIN = 1000000
local TURNS = {
  up = {"up", "left", "right"}, down = {"down", "left", "right"},
  left = {"left", "up", "down"}, right = {"right", "up", "down"},
}
local ALL_TURNS = {"up", "right", "down", "left"}

local function nearest_rival(board)
  local rival, nearest = nil, math.huge
  for _, snake in ipairs(board.snakes) do
    local distance = board.distance(snake.head, board.you.head)
    local teammate = snake.team and snake.team == board.you.team
    if snake ~= board.you and not teammate and distance < nearest then rival, nearest = snake, distance end
  end
  return rival
end

-- Room to move counts most, then length, which wins a head-on collision, then nearness to food.
local function judge(board, rival)
  local me, territory = board.you, board.territory()
  local path = board.path(me.head, board.food)
  local to_food = path and #path or 30
  local worth = territory[me.seat] - to_food
  if me.health and me.health < 40 then worth = worth - 5 * to_food end
  if not rival then return worth + 30 * me.length end
  return worth - territory[rival.seat] + 30 * (me.length - rival.length)
end

-- Returns the position's worth, and the move that gets it. It may stop once that is outside `floor` to `ceiling`.
local function search(board, turns, depth, floor, ceiling)
  local me, rival = board.you, nearest_rival(board)
  if depth == 0 then return judge(board, rival) end
  local best
  for _, turn in ipairs(turns or TURNS[me.heading]) do
    local worst = ceiling
    for _, answer in ipairs(rival and (turns or TURNS[rival.heading]) or {false}) do
      local after = board.simulate{[me.seat] = turn, [(rival or me).seat] = answer or turn}
      local worth
      if not after.you then
        -- A late death is better than an early one, and one that takes a rival's help is not certain.
        worth = -WIN - 1000 * depth + (after.deaths[1].cause == "head" and 2500 or 0)
      elseif rival and #after.snakes == 1 then
        worth = WIN + depth
      else
        worth = search(after, nil, depth - 1, floor, worst)
      end
      worst = math.min(worst, worth)
      if worst <= floor then break end
    end
    if worst > floor then floor, best = worst, turn end
    if floor >= ceiling then break end
  end
  return floor, best
end

function move(board)
  -- A snake that is still on one cell can leave it in any direction.
  local unmoved = board.distance(board.you.head, board.you.body[2]) == 0
  -- Judging a position costs instructions for every cell, so a large board gets a shallower search.
  local depth = board.width * board.height > 5000 and 1 or 2
  local _, best = search(board, unmoved and ALL_TURNS or nil, depth, -math.huge, math.huge)
  return best
end
