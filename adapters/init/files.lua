-- Makes your game's folder the one that `require` and `love.filesystem` read, in place of hitproof/.
-- LÖVE 11 takes one such folder, and mounts no other, so its file system is closed and opened again.
-- luacheck: globals love
do
  local game = love.filesystem.getSourceBaseDirectory()
  love.filesystem, package.loaded["love.filesystem"], love._modules.filesystem = nil, nil, nil
  collectgarbage()
  require("love.filesystem")
  love.filesystem.init(love.arg.getLow(arg))
  love.filesystem.setSource(game)
  love.filesystem.setIdentity("hitproof") -- Your own saved games stay as they are.
end

