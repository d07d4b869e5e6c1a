-- A hitproof adapter. It needs lua-cjson (`luarocks install lua-cjson`, or Debian's lua-cjson).
-- Put your code in the marked part, save this as adapter.lua, and run:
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
--     suites.pairs(steps), suites.contacts(steps), suites.hits(steps)
--         -> a list with the answer for each step, which is {dt = seconds, ops = {...}}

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

local cjson = require("cjson")

local function arguments_of(suite, case)
  if suite == "point" then return case.rect, case.point end
  if suite == "overlap" or suite == "push" then return case.a, case.b end
  if suite == "sweep" then return case.a, case.da, case.b, case.db or { 0, 0 } end
  if suite == "walls" then return case.a, case.da, case.walls end
  return case.steps
end

-- cjson would round numbers to 14 digits; 17 carry every bit.
local function encode(value)
  if type(value) == "number" then return string.format("%.17g", value) end
  if type(value) ~= "table" then return cjson.encode(value) end
  local parts = {}
  if #value > 0 or next(value) == nil then
    for index, item in ipairs(value) do parts[index] = encode(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do parts[#parts + 1] = cjson.encode(tostring(key)) .. ":" .. encode(item) end
  return "{" .. table.concat(parts, ",") .. "}"
end

local function answer_all(suite, cases)
  local answers = {}
  for index, case in ipairs(cases) do
    local ok, answer = pcall(suites[suite], arguments_of(suite, case))
    if not ok then
      answer = { error = tostring(answer) }
    elseif answer == nil then
      answer = cjson.null -- A nil would end the list.
    end
    answers[index] = answer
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
  io.write(encode(reply_to(cjson.decode(line))), "\n")
  io.flush() -- Without it, both sides wait.
end
