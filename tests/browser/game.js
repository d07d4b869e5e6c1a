// A small platformer that speaks the protocol. Its arguments are words: a ground ("map" or "polygons"; else boxes),
// "up" for a y that grows upwards, and any of the faults that `has` asks for below.
import { createInterface } from "node:readline";

const has = (word) => process.argv.includes(word);
const [HERO, RIGHT] = ['"><u>hero', "<u>right"];
const [TILE, WIDTH, HEIGHT] = [16, 12, 16];
// Nothing but place() gets over the high wall. The level is too long for a screen.
const rows = [
  "###########################",
  "#.........................#",
  "#.........................#",
  "#.........................#",
  "#.........................#",
  "#..................#......#",
  "#.......---........#......#",
  "#..................#......#",
  "#...---......#.....#......#",
  "#............#.....#......#",
  has("leaves") ? "########..#################" : "###########################",
].map((row) => row.slice(0, -1) + row.at(-2).repeat(70) + "#");

const tiles = (symbol, height) =>
  rows.flatMap((row, y) => [...row].flatMap((it, x) => (it === symbol ? [[x * TILE, y * TILE, TILE, height]] : [])));
const [walls, platforms] = [tiles("#", TILE), tiles("-", 0)];
const meet = ([x, y, w, h], [left, top, width, height]) => x < left + width && left < x + w && y < top + height && top < y + h;
const told = ([x, y, w, h]) => [x, has("up") ? -y - h : y, w, h];

function level() {
  const bounds = told([0, 0, rows[0].length * TILE, rows.length * TILE]);
  if (has("map")) return { map: { tile: TILE, rows }, bounds };
  const solids = walls.map((wall) => ({ rect: told(wall) }));
  solids.push(...platforms.map((it) => ({ rect: told(it), one_way: [0, has("up") ? 1 : -1] })));
  // The game knows nothing of this hill.
  if (has("polygons")) solids.push({ polygon: [[130, 160], [190, 128], [208, 160]] });
  return { solids, bounds };
}

let game;

function step(keys) {
  const box = () => [game.x, game.y, WIDTH, HEIGHT];
  const hit = () => walls.find((wall) => meet(box(), wall));
  const run = 2 * (keys.includes(RIGHT) - keys.includes("left"));
  const start = game.x;
  game.x += run;
  let wall = hit();
  if (wall && has("through") && wall[0] === 13 * TILE && run > 0) game.x = wall[0] + TILE;
  else if (wall && has("thrown") && wall[0] === 13 * TILE) game.y = 8 * TILE - HEIGHT;
  else if (wall) game.x = run > 0 ? wall[0] - WIDTH : wall[0] + TILE;
  if (has("snag") && game.stands && run > 0 && start > 64 && (start + WIDTH) % TILE === 0) game.x = start;

  game.fall = game.stands && keys.includes("jump") ? -6.5 : Math.min(game.fall + 0.5, 8);
  const feet = game.y + HEIGHT;
  game.y += game.fall;
  const catches = (it) => feet <= it[1] && meet([game.x, feet - 1, WIDTH, game.fall + 1], it) && !(has("falls") && game.fall > 4);
  wall = hit() ?? platforms.find(catches);
  game.stands = Boolean(wall) && game.fall > 0;
  if (wall) [game.y, game.fall] = [game.stands ? wall[1] - HEIGHT : wall[1] + TILE, 0];
  if (has("crash") && game.x > 150 && game.fall > 3) throw new Error("no such tile");

  const coin = [150, 148, 6, 6];
  game.hasCoin ||= meet(box(), coin) && !has("pickup");
  const isResting = game.stands && game.x > 100;
  const sunk = has("sinks") && isResting ? 5 : has("shakes") && isResting ? game.frame++ % 2 : 0;
  const hero = { id: HERO, rect: told([game.x, game.y + sunk, WIDTH, HEIGHT]), player: true };
  return { bodies: game.hasCoin ? [hero] : [hero, { id: "<u>coin", rect: told(coin), pickup: true }] };
}

function turn({ seed, level: wantsLevel, place, holds, quiet }) {
  const answer = { frames: [] };
  if (seed !== undefined) [game, answer.has] = [{ x: 32, y: 144, fall: 0, frame: 0 }, ["place"]];
  if (wantsLevel) answer.level = level();
  if (place) [game.x, game.y] = told([...place, WIDTH, HEIGHT]);
  try {
    for (const [keys, frames] of holds) for (let frame = 0; frame < frames; frame++) answer.frames.push(step(keys));
  } catch (error) {
    answer.error = error.message;
  }
  return quiet ? { ...answer, frames: answer.frames.slice(-1) } : answer;
}

const contract = { play: { keys: ["left", RIGHT, "jump"] } };
for await (const line of createInterface({ input: process.stdin })) {
  const { seq, op, cases } = JSON.parse(line);
  const hello = { protocol: 1, name: "game", number: "f64", form: "xywh", suites: ["play"], contract };
  console.log(JSON.stringify({ seq, ...(op === "hello" ? hello : { answers: cases.map(turn) }) }));
}
