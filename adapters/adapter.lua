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
-- Other shapes go after a dot, as in "overlap.circle-rect". `hitproof init lua --suite NAME` starts one.

-- YOUR PART BEGINS
local NAME = "my-game"
local NUMBER = "f64" -- or "f32", "i32"
local FORM = "xywh" -- or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
local CAN = {} -- such as "both-move", which gives sweep a fourth argument: b's move

local suites = {}

-- Replace this body with a call to your own code.
function suites.overlap(a, b)
  local ax, ay, aw, ah = a[1], a[2], a[3], a[4]
  local bx, by, bw, bh = b[1], b[2], b[3], b[4]
  return ax < bx + bw and bx < ax + aw and ay < by + bh and by < ay + ah
end
-- YOUR PART ENDS

local NULL = {}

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
  if query == "overlap" or query == "push" then return case.a, case.b end
  if query == "sweep" then return case.a, case.da, case.b, case.db or { 0, 0 } end
  if query == "ray" then return case.from, case.by, case.shape end
  if query == "walls" then return case.a, case.da, case.walls end
  if query == "tiles" then return { tile = case.tile, rows = case.rows }, case.a, case.moves end
  return case.steps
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
    for _, key in ipairs({ "t", "normal", "at", "on_ground", "onGround" }) do
      local ok, item = pcall(function() return value[key] end) -- A strict class refuses a name that it lacks.
      if ok and copy[key] == nil then copy[key] = plain(item) end
    end
  end
  if copy.on_ground == nil then copy.on_ground = copy.onGround end
  return copy
end

local function answer_all(suite, cases)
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
  return { seq = request.seq, protocol = 1, name = NAME, number = NUMBER, form = FORM, suites = offered, can = CAN }
end

for line in io.lines() do
  io.write(encode(reply_to(decode(line))), "\n")
  io.flush() -- Without it, both sides wait.
end
