-- A hitproof adapter for LÖVE 11. Put your code in the marked part, save this as hitproof/conf.lua in your
-- game's folder, and run there (on Windows with lovec):
--
--     hitproof check -- love hitproof
--
-- As conf.lua it runs before LÖVE opens a window. `require` finds your game's modules, and LÖVE's own, such
-- as "love.physics". To test more, add a function to `suites`; `hitproof init love --suite NAME` starts one.

