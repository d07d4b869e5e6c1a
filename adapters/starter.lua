-- A hitproof adapter. Put your code in the marked part, save this as adapter.lua, and run:
--
--     hitproof check -- lua adapter.lua
--
-- To test more, add a function to `suites`:
--
--     suites.point(rect, point)   -> boolean
--     suites.overlap(a, b)        -> boolean
--     suites.sweep(a, da, b)      -> nil, {t = 0.25} or {t = 0.25, normal = {-1, 0}}
--     suites.push(a, b)           -> nil, or the shortest {dx, dy} that moves a out of b
--     suites.walls(a, da, walls)  -> the {dx, dy} that a really moves
--     suites["ray.rect"](from, by, rect)  -> as sweep
--     suites.tiles(level, rect, moves)    -> a list with {at = {x, y}} for each move, perhaps with on_ground
--     suites.pairs(steps), suites.contacts(steps), suites.hits(steps)
--         -> a list with the answer for each step, which is {dt = seconds, ops = {...}}
--
-- With "both-move" in CAN, sweep gets a fourth argument: b's move.
-- With "rays", a step that has `rays` is answered with {pairs = {...}, first = {false, {id = 1, t = 0.25}}}.
-- Other shapes go after a dot, as in "overlap.circle-rect". `hitproof init lua --suite NAME` starts one.

-- YOUR PART BEGINS
-- What hitproof checks. Replace each body with a call to your own code.

local NAME = "my-game"
local NUMBER = "f64" -- or "f32", "i32"
local FORM = "xywh" -- or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
local CAN = {} -- further inputs that your code takes, such as "both-move" or "layers"

local suites = {}

--: if point
function suites.point(rect, at)
  return rect[1] <= at[1] and at[1] < rect[1] + rect[3] and rect[2] <= at[2] and at[2] < rect[2] + rect[4]
end

--: if overlap push pairs contacts hits
local function overlap(a, b)
  local ax, ay, aw, ah = a[1], a[2], a[3], a[4]
  local bx, by, bw, bh = b[1], b[2], b[3], b[4]
  return ax < bx + bw and bx < ax + aw and ay < by + bh and by < ay + ah
end
suites.overlap = overlap --: overlap

--: if overlap.circle-circle
-- A circle is {x, y, radius}.
suites["overlap.circle-circle"] = function(a, b)
  return (a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 < (a[3] + b[3]) ^ 2
end

--: if sweep ray.rect
-- The share of the move at which a first meets b, and if you like the `normal` there.
local function sweep(a, da, b)
  local enter, leave = 0, 1
  for axis = 1, 2 do
    local low, high = b[axis] - (a[axis] + a[axis + 2]), b[axis] + b[axis + 2] - a[axis]
    if da[axis] ~= 0 then
      enter = math.max(enter, math.min(low / da[axis], high / da[axis]))
      leave = math.min(leave, math.max(low / da[axis], high / da[axis]))
    elseif low >= 0 or high <= 0 then
      return nil
    end
  end
  return enter < leave and { t = enter } or nil
end
suites.sweep = sweep --: sweep

--: if ray.rect
suites["ray.rect"] = function(from, by, rect)
  return sweep({ from[1], from[2], 0, 0 }, by, rect)
end

--: if push
-- The shortest move that takes a out of b.
function suites.push(a, b)
  if not overlap(a, b) then return nil end
  local out = {}
  for axis = 1, 2 do
    local back, forth = b[axis] - (a[axis] + a[axis + 2]), b[axis] + b[axis + 2] - a[axis]
    out[axis] = -back < forth and back or forth
  end
  return math.abs(out[1]) < math.abs(out[2]) and { out[1], 0 } or { 0, out[2] }
end

--: if walls tiles
-- Where a rectangle ends that moves along x and then along y, each time up to the first solid.
local function slide(start, by, solids)
  local box = { start[1], start[2], start[3], start[4] }
  for axis = 1, 2 do
    local other, goal = 3 - axis, box[axis] + by[axis]
    for _, solid in ipairs(solids) do
      if solid[other] - box[other + 2] < box[other] and box[other] < solid[other] + solid[other + 2] then
        if box[axis] + box[axis + 2] / 2 < solid[axis] + solid[axis + 2] / 2 then
          goal = math.min(goal, math.max(box[axis], solid[axis] - box[axis + 2]))
        else
          goal = math.max(goal, math.min(box[axis], solid[axis] + solid[axis + 2]))
        end
      end
    end
    box[axis] = goal
  end
  return box
end

--: if walls
-- The move that a really makes.
function suites.walls(a, da, solids)
  local box = slide(a, da, solids)
  return { box[1] - a[1], box[2] - a[2] }
end

--: if tiles
-- Where a body is after each move through a tile map, in whose rows "#" is solid. y grows downwards.
function suites.tiles(level, rect, moves)
  local size, solids, places = level.tile, {}, {}
  for y, row in ipairs(level.rows) do
    for x in row:gmatch("()#") do solids[#solids + 1] = { (x - 1) * size, (y - 1) * size, size, size } end
  end
  for index, by in ipairs(moves) do
    local goal = rect[2] + by[2]
    rect = slide(rect, by, solids)
    places[index] = { at = { rect[1], rect[2] }, on_ground = rect[2] < goal }
  end
  return places
end

--: if pairs contacts hits
-- Applies each step's operations, and lists what `detect` makes of the pairs of bodies that then overlap.
local function play(steps, detect)
  local bodies, answers = {}, {}
  for index, step in ipairs(steps) do
    for _, operation in ipairs(step.ops) do
      if operation.op == "add" then bodies[operation.id] = operation end
      if operation.op == "move" then bodies[operation.id].rect = operation.rect end
      if operation.op == "remove" then bodies[operation.id] = nil end
    end
    local touching = {}
    for i, a in pairs(bodies) do
      for j, b in pairs(bodies) do
        if i < j and overlap(a.rect, b.rect) then touching[i .. " " .. j] = { a, b } end
      end
    end
    answers[index] = {}
    detect(touching, function(answer) table.insert(answers[index], answer) end, step.dt)
  end
  return answers
end

--: if pairs
function suites.pairs(steps)
  return play(steps, function(touching, report)
    for _, pair in pairs(touching) do report({ pair[1].id, pair[2].id }) end
  end)
end

--: if contacts
function suites.contacts(steps)
  local before = {}
  return play(steps, function(touching, report)
    for key, pair in pairs(before) do
      if not touching[key] then report({ "exit", pair[1].id, pair[2].id }) end
    end
    for key, pair in pairs(touching) do
      if not before[key] then report({ "enter", pair[1].id, pair[2].id }) end
    end
    before = touching
  end)
end

--: if hits
-- How many hits a contact deals in this step. A hazard is a body with a `rule`.
local function deal(hazard, target, contact, now)
  local deals = contact.is_new
  if hazard.rule == "periodic" then
    local due = math.floor(contact.timer / hazard.interval)
    contact.timer = math.max(0, contact.timer - due * hazard.interval)
    return due
  elseif hazard.rule == "contact" then
    deals = now >= (target.safe_until or 0)
    if deals then target.safe_until = now + target.cooldown end
  elseif hazard.rule ~= "entry" then
    hazard.struck = hazard.struck or {}
    deals = not hazard.struck[target.id] and (hazard.rule == "pierce" or next(hazard.struck) == nil)
    hazard.struck[target.id] = true
  end
  return deals and 1 or 0
end

function suites.hits(steps)
  local before, now = {}, 0
  return play(steps, function(touching, report, dt)
    now = now + dt
    for key, contact in pairs(touching) do
      local hazard, target = contact[1], contact[2]
      if target.rule then hazard, target = target, hazard end
      contact.is_new, contact.timer = not before[key], before[key] and before[key].timer + dt or 0
      if hazard.rule and not target.rule then
        for _ = 1, deal(hazard, target, contact, now) do report({ hazard.id, target.id }) end
      end
    end
    before = touching
  end)
end

--: stubs
-- YOUR PART ENDS

local NULL = {}
local ANSWER_FIELDS = {
  "t", "normal", "at", "on_ground", "onGround", "distance", "on_a", "on_b", "depth", "points", "id",
}

-- Reads the value that starts at `at`, and returns it with the place after it. It is enough for requests.
local function read_value(text, at)
  local first = text:sub(at, at)
  if first == '"' then
    local last = text:find('"', at + 1, true)
    return (text:sub(at + 1, last - 1):gsub("\\(.)", "%1")), last + 1
  elseif first ~= "[" and first ~= "{" then
    local word, after = text:match("^([^,%]}]+)()", at)
    return tonumber(word) or word == "true", after
  end
  local items = {}
  if text:find("^[%]}]", at + 1) then return items, at + 2 end
  repeat
    local key = #items + 1
    if first == "{" then key, at = read_value(text, at + 1) end
    items[key], at = read_value(text, at + 1)
  until text:sub(at, at) ~= ","
  return items, at + 1
end

-- lua-cjson is not needed, but reads faster.
local has_cjson, cjson = pcall(require, "cjson")
local decode = has_cjson and cjson.decode or function(line) return (read_value(line, 1)) end

local function arguments_of(query, case)
  if query == "point" then return case.rect or case.shape, case.point end
  if query == "bounce" then return case.a, case.v, case.b end
  if query == "bounds" then return case.shape end
  if query == "sweep" then return case.a, case.da, case.b, case.db or { 0, 0 } end
  if query == "ray" then return case.from, case.by, case.shape end
  if query == "walls" then return case.a, case.da, case.walls end
  if query == "tiles" then return { tile = case.tile, rows = case.rows }, case.a, case.moves end
  if case.steps then return case.steps end
  return case.a, case.b
end

local function escape(character) return string.format("\\u%04x", character:byte()) end

local function encode(value)
  if value == NULL then return "null" end
  if type(value) == "boolean" then return tostring(value) end
  if type(value) == "number" then return string.format("%.17g", value) end -- 17 digits carry every bit.
  if type(value) ~= "table" then return '"' .. tostring(value):gsub('[%c"\\]', escape) .. '"' end
  local parts = {}
  if #value > 0 or next(value) == nil then
    for index, item in ipairs(value) do parts[index] = encode(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do parts[#parts + 1] = encode(tostring(key)) .. ":" .. encode(item) end
  return "{" .. table.concat(parts, ",") .. "}"
end

-- A copy, as code may reuse its answer. It has the fields that a class supplies, which `pairs` leaves out.
local function plain(value)
  if type(value) ~= "table" or value == NULL then return value end
  local copy = {}
  for key, item in pairs(value) do copy[key] = plain(item) end
  if #value == 0 and getmetatable(value) then
    for _, key in ipairs(ANSWER_FIELDS) do
      local ok, item = pcall(function() return value[key] end) -- A strict class refuses a name that it lacks.
      if ok and copy[key] == nil then copy[key] = plain(item) end
    end
  end
  if type(copy.first) == "table" then -- A list cannot hold nil, so false stands for a ray that meets nothing.
    for index, hit in ipairs(copy.first) do copy.first[index] = hit or NULL end
  end
  if copy.on_ground == nil then copy.on_ground = copy.onGround end
  return copy
end

--: turns
local function answer_all(suite, cases)
  --: with play: if suite == "play" then return answer_turns(cases) end
  local answers, query = {}, suite:match("^%a+")
  for index, case in ipairs(cases) do
    local ok, answer = pcall(suites[suite], arguments_of(query, case))
    if not ok then
      answer = { error = tostring(answer) }
    elseif answer == nil then
      answer = NULL -- A nil would end the list.
    end
    answers[index] = plain(answer)
  end
  return answers
end

local function reply_to(request)
  if request.op ~= "hello" then
    return { seq = request.seq, answers = answer_all(request.op, request.cases) }
  end
  local offered = {}
  for suite in pairs(suites) do offered[#offered + 1] = suite end
  table.sort(offered)
  return {
    seq = request.seq, protocol = 1, name = NAME, number = NUMBER, form = FORM, suites = offered, can = CAN,
    --: with play: contract = { play = { keys = suites.play.keys } },
  }
end

for line in io.lines() do
  io.write(encode(reply_to(decode(line))), "\n")
  io.flush() -- Without it, both sides wait.
end
