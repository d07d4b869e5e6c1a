-- What `hitproof init lua --suite play` adds to the starter. LÖVE has its own game, and shares the turns.

local suites = {}

--: game
local KEYS = { "left", "right", "jump" } -- What hitproof may press.

-- An example: a box that runs and jumps. Require your own game in its place.
-- A rectangle is left, top, width and height. y grows downwards.
local WALLS = { { 0, 0, 16, 160 }, { 304, 0, 16, 160 }, { 0, 160, 320, 16 }, { 96, 128, 32, 32 }, { 160, 96, 64, 8 } }

-- Moves along x (1) or y (2) up to the first wall, and says whether there was one.
local function move(hero, axis, by)
  local other, goal = 3 - axis, hero[axis] + by
  local stop = goal
  for _, wall in ipairs(WALLS) do
    if wall[other] - hero[other + 2] < hero[other] and hero[other] < wall[other] + wall[other + 2] then
      local before, after = wall[axis] - hero[axis + 2], wall[axis] + wall[axis + 2]
      stop = hero[axis] <= before and math.min(stop, before) or math.max(stop, after)
    end
  end
  hero[axis] = stop
  return stop ~= goal
end

local function update(game, keys, dt)
  game.fall = keys.jump and game.on_ground and -300 or game.fall + 900 * dt
  move(game.hero, 1, 120 * dt * ((keys.right and 1 or 0) - (keys.left and 1 or 0)))
  local is_stopped = move(game.hero, 2, game.fall * dt)
  game.on_ground = is_stopped and game.fall > 0
  if is_stopped then game.fall = 0 end
end

-- Plays the game for hitproof, which makes a new one for each game.
local Driver = {}
Driver.__index = Driver

function Driver.new()
  return setmetatable({ game = { hero = { 32, 144, 12, 16 }, fall = 0, on_ground = false } }, Driver)
end

-- What stands still. Doors and lifts are bodies with `solid = true`.
function Driver.level()
  local solids = {}
  for index, wall in ipairs(WALLS) do solids[index] = { rect = wall } end
  return { solids = solids }
end

-- One frame, in which `keys.left` is true if that key is held. Add `over = true` once the game has ended.
function Driver:step(keys, dt)
  update(self.game, keys, dt)
  return { bodies = { { id = "hero", rect = self.game.hero, player = true } } }
end

-- Optional: puts the player of a new game here, so that play reaches far places.
function Driver:place(x, y)
  self.game.hero[1], self.game.hero[2] = x, y
end

-- Optional: an independent copy, which saves replaying keys. Leave it out if the game calls math.random,
-- whose state Lua cannot save.
function Driver:copy()
  local twin = Driver.new()
  twin:place(self.game.hero[1], self.game.hero[2])
  twin.game.fall, twin.game.on_ground = self.game.fall, self.game.on_ground
  return twin
end

suites.play = { new = Driver.new, keys = KEYS }

--: turns
local running, slots = nil, {}
local love_math = (rawget(_G, "love") or {}).math

-- A mistake in the driver, not a fault of the game.
local function refuse(message) error({ mistake = message }) end

-- A copy, as a game goes on to change its rectangles. JSON has no NaN, so that becomes text.
local function snapshot(value, depth)
  if type(value) == "number" and value * 0 ~= 0 then return tostring(value) end
  if type(value) ~= "table" then return value end
  if depth > 16 then refuse("level() and step() must return plain data, with no cycles") end
  local copy = {}
  for key, item in pairs(value) do copy[key] = snapshot(item, depth + 1) end
  return copy
end

local function table_from(method, value)
  if type(value) ~= "table" then refuse(method .. "() must return a table, not " .. type(value)) end
  return value
end

local function begin_game(turn, answer)
  math.randomseed(turn.seed)
  if love_math then love_math.setRandomSeed(turn.seed) end
  running = table_from("new", suites.play.new())
  for _, name in ipairs({ "level", "step" }) do
    if not running[name] then refuse("the driver has no method " .. name .. "()") end
  end
  answer.has = {}
  for _, name in ipairs({ "place", "copy" }) do
    if running[name] then table.insert(answer.has, name) end
  end
  if turn.level then answer.level = snapshot(table_from("level", running:level()), 0) end
  if turn.place then running:place(turn.place[1], turn.place[2]) end
end

local function hold_keys(turn, frames)
  for index, hold in ipairs(turn.holds) do
    for count = 1, hold[2] do
      local keys = {}
      for _, key in ipairs(hold[1]) do keys[key] = true end
      local frame = table_from("step", running:step(keys, hold[3]))
      local is_last = frame.over or index == #turn.holds and count == hold[2]
      if is_last or not turn.quiet then frames[#frames + 1] = snapshot(frame, 0) end
      if is_last then return end
    end
  end
end

-- Making a copy may draw numbers, so their state is set after it.
local function copy_of(driver, state)
  local copy = table_from("copy", driver:copy())
  if state then love_math.setRandomState(state) end
  return copy
end

local function take_turn(turn, answer)
  if turn.seed then
    begin_game(turn, answer)
  elseif turn.from then
    running = copy_of(slots[turn.from].driver, slots[turn.from].state)
  end
  hold_keys(turn, answer.frames)
  if turn.keep then
    local state = love_math and love_math.getRandomState()
    slots[turn.keep] = { driver = copy_of(running, state), state = state }
  end
end

local function answer_turns(turns)
  local answers = {}
  for index, turn in ipairs(turns) do
    local answer = { frames = {} }
    local ok, problem = pcall(take_turn, turn, answer)
    answer.mistake = type(problem) == "table" and problem.mistake or nil
    if not ok and not answer.mistake then answer.error = tostring(problem) end
    answers[index] = answer
  end
  return answers
end

--: end
return answer_turns
