-- Searches outwards from each possible step: it wants room for its body first, then safety, then food.
local directions = {"up", "right", "down", "left"}
local SEARCH_LIMIT = 400

local function key(cell) return cell.x * 1000 + cell.y end

-- Returns how many cells can be reached from `start`, and the moves to the nearest food.
local function explore(board, start, food)
  local queue, moves, to_food = {start}, {[key(start)] = 0}, nil
  for index, cell in ipairs(queue) do
    if food[key(cell)] then to_food = to_food or moves[key(cell)] end
    if index >= SEARCH_LIMIT or (to_food and index > 2 * board.you.length) then break end
    for _, direction in ipairs(directions) do
      local beside = board.step(cell, direction)
      if not moves[key(beside)] and not board.blocked(beside) then
        moves[key(beside)] = moves[key(cell)] + 1
        table.insert(queue, beside)
      end
    end
  end
  return #queue, to_food or 99
end

local function contested(board, cell)
  for _, snake in ipairs(board.snakes) do
    if snake ~= board.you and snake.length >= board.you.length and board.distance(snake.head, cell) == 1 then
      return true
    end
  end
  return false
end

function move(board)
  local food = {}
  for _, cell in ipairs(board.food) do food[key(cell)] = true end

  local best, best_worth = nil, -math.huge
  for _, direction in ipairs(directions) do
    local cell = board.step(board.you.head, direction)
    if not board.blocked(cell) then
      local room, to_food = explore(board, cell, food)
      local worth = 1000 * math.min(room, board.you.length + 1) - to_food
      if contested(board, cell) then worth = worth - 500 end
      if worth > best_worth then best, best_worth = direction, worth end
    end
  end
  return best
end
