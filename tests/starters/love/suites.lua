-- Goes into the user's part, and reads the game's files as a game does.
-- luacheck: globals love suites
assert(love.filesystem.read("level.txt"):find("#..#", 1, true))
assert(love.filesystem.getDirectoryItems("lib")[1] == "geo")
assert(love.filesystem.read("main.lua"):find("must not start"), "this main.lua is not the game's")
suites.overlap = require("lib.geo").overlap
