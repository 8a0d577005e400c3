"""Takes the free step that ends nearest to any food. Run it with: snakepit-bot match "cmd:python3 hungry.py" greedy"""
import json
import sys

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}

for line in sys.stdin:
    board = json.loads(line)
    taken = board["walls"] + [cell for snake in board["snakes"] for cell in snake["body"]]
    choices = []
    for direction, (dx, dy) in STEPS.items():
        x, y = board["you"]["body"][0][0] + dx, board["you"]["body"][0][1] + dy
        if 0 <= x - board["origin"] < board["width"] and 0 <= y < board["height"] and [x, y] not in taken:
            choices.append((min((abs(x - fx) + abs(y - fy) for fx, fy in board["food"]), default=0), direction))
    if not choices:
        print("boxed in", file=sys.stderr)
    print(min(choices, default=(0, "up"))[1], flush=True)
