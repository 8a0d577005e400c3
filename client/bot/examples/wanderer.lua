-- Holds its course for a random while, and turns early when something is in the way.
local directions = {"up", "right", "down", "left"}
local ticks_to_turn = 0 -- Variables outside move() last from turn to turn.

function move(board)
  local me = board.you
  ticks_to_turn = ticks_to_turn - 1
  if ticks_to_turn > 0 and not board.blocked(board.step(me.head, me.heading)) then
    return me.heading
  end

  local open = {}
  for _, direction in ipairs(directions) do
    if not board.blocked(board.step(me.head, direction)) then
      table.insert(open, direction)
    end
  end
  if #open == 0 then return nil end
  ticks_to_turn = math.random(2, 8)
  return open[math.random(#open)]
end
