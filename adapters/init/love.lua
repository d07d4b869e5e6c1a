-- A hitproof adapter for LÖVE 11. Put your code in the marked part, save this as hitproof/conf.lua in your
-- game's folder, and run there (on Windows with lovec):
--
--     hitproof check -- love hitproof
--
-- As conf.lua it runs before LÖVE opens a window. `love.filesystem` reads your game's files, and `require`
-- finds its modules and LÖVE's own, such as "love.physics".
-- To test more, add a function to `suites`; `hitproof init love --suite NAME` starts one.

-- LÖVE would show an error of this file in a window, and wait. So the file runs itself, and prints the error.
-- luacheck: globals love
if ... then
  local _, message = pcall(love.filesystem.load("conf.lua"))
  io.stderr:write(tostring(message):gsub("\n\tno [^\n]*", ""), "\n") -- Without all that `require` has tried.
  os.exit(1)
end

