-- Takes the shortest path to food.
function move(board)
  local path = board.path(board.you.head, board.food)
  return path and path[1]
end
