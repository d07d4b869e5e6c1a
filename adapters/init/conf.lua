-- LÖVE without a window or sound, so that it runs in CI.
-- luacheck: globals love

function love.conf(settings)
  for _, module in ipairs({ "window", "graphics", "audio", "sound", "joystick", "video" }) do
    settings.modules[module] = false
  end
end

function love.errorhandler(message)
  io.stderr:write(tostring(message):gsub("\n\tno [^\n]*", ""), "\n") -- Without all that `require` has tried.
  os.exit(1)
end
