-- Takes the free step that ends nearest to any food.
function move(board)
  local best, best_distance = nil, math.huge
  for _, direction in ipairs({"up", "right", "down", "left"}) do
    local cell = board.step(board.you.head, direction)
    if not board.blocked(cell) then
      local distance = board.width + board.height
      for _, food in ipairs(board.food) do
        distance = math.min(distance, board.distance(cell, food))
      end
      if distance < best_distance then
        best, best_distance = direction, distance
      end
    end
  end
  if not best then print("boxed in at", board.you.head.x, board.you.head.y) end
  return best
end
