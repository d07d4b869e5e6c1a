-- The game that `hitproof init love --suite play` adds to the starter. The turns are those of play.lua.

local suites = {}

--: game
-- luacheck: globals love player walls

local KEYS = { "left", "right", "space" } -- What hitproof may press, by LÖVE's names.

-- An example of a main.lua: a box that runs and jumps. To play your own, make this: dofile("main.lua")
local function main()
  -- Moves along x (1) or y (2) up to the first wall, and says whether there was one.
  local function move(box, axis, by)
    local other, goal = 3 - axis, box[axis] + by
    local stop = goal
    for _, wall in ipairs(walls) do
      if wall[other] - box[other + 2] < box[other] and box[other] < wall[other] + wall[other + 2] then
        local before, after = wall[axis] - box[axis + 2], wall[axis] + wall[axis + 2]
        stop = box[axis] <= before and math.min(stop, before) or math.max(stop, after)
      end
    end
    box[axis] = stop
    return stop ~= goal
  end

  function love.load()
    player = { box = { 32, 144, 12, 16 }, fall = 0, on_ground = false }
    walls = { { 0, 0, 16, 160 }, { 304, 0, 16, 160 }, { 0, 160, 320, 16 }, { 96, 128, 32, 32 }, { 160, 96, 64, 8 } }
  end

  function love.keypressed(key)
    if key == "space" and player.on_ground then player.fall = -300 end
  end

  function love.update(dt)
    local way = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
    player.fall = player.fall + 900 * dt
    move(player.box, 1, 120 * dt * way)
    local is_stopped = move(player.box, 2, player.fall * dt)
    player.on_ground = is_stopped and player.fall > 0
    if is_stopped then player.fall = 0 end
  end
end

-- There is no window and no sound. This takes any call, and gives sizes where they are asked for.
local function stand_in(width, height)
  local function anything() return stand_in(16, 16) end
  return setmetatable({
    getWidth = function() return width end,
    getHeight = function() return height end,
    getDimensions = function() return width, height end,
  }, { __index = function() return anything end })
end
for _, name in ipairs({ "graphics", "window", "audio", "sound" }) do love[name] = stand_in(800, 600) end

-- The game reads hitproof's keys and clock.
local held, now, delta = {}, 0, 0
function love.keyboard.isDown(...)
  for _, key in ipairs(type(...) == "table" and ... or { ... }) do
    if held[key] then return true end
  end
  return false
end
love.keyboard.isScancodeDown = love.keyboard.isDown
function love.timer.getTime() return now end
function love.timer.getDelta() return delta end

local loaded_before = {}
for name in pairs(package.loaded) do loaded_before[name] = true end

-- Plays the game for hitproof, which makes a new one for each game.
-- It has no optional `copy`, as the game's state is in globals.
local Driver = {}

function Driver.new()
  for name in pairs(package.loaded) do
    if not loaded_before[name] then package.loaded[name] = nil end -- A module may hold the last game's state.
  end
  held, now, delta = {}, 0, 0
  main()
  if love.load then love.load({}, {}) end
  return Driver
end

-- What stands still. Doors and lifts are bodies with `solid = true`.
-- A rectangle is left, top, width and height. y grows downwards.
function Driver.level()
  local solids = {}
  for index, wall in ipairs(walls) do solids[index] = { rect = wall } end
  return { solids = solids }
end

-- One frame, with these keys held. Add `over = true` once the game has ended.
function Driver.step(_, keys, dt)
  local before = held
  held, now, delta = keys, now + dt, dt
  for _, key in ipairs(KEYS) do
    if held[key] and not before[key] and love.keypressed then love.keypressed(key, key, false) end
    if before[key] and not held[key] and love.keyreleased then love.keyreleased(key, key) end
  end
  love.update(dt)
  return { bodies = { { id = "hero", rect = player.box, player = true } } }
end

-- Optional: puts the player of a new game here, so that play reaches far places.
function Driver.place(_, x, y)
  player.box[1], player.box[2] = x, y
end

suites.play = { new = Driver.new, keys = KEYS }

--: end
return suites
