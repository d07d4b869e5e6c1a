error("the adapter must not start the game")
