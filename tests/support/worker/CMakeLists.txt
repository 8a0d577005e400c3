snakepit_program(test-worker snakepit_worker)
