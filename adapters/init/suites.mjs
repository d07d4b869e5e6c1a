// What hitproof checks. Replace each body with a call to your own code.

export const NAME = "my-game";
export const NUMBER = "f64"; // or "f32", "i32"
export const FORM = "xywh"; // or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
export const CAN = []; // further inputs that your code takes, such as "both-move" or "layers"

//: if point
function point([x, y, w, h], [px, py]) {
  return x <= px && px < x + w && y <= py && py < y + h;
}

//: if overlap push pairs contacts hits
function overlap([ax, ay, aw, ah], [bx, by, bw, bh]) {
  return ax < bx + bw && bx < ax + aw && ay < by + bh && by < ay + ah;
}

//: if overlap.circle-circle
function overlapCircles([ax, ay, aRadius], [bx, by, bRadius]) {
  return (ax - bx) ** 2 + (ay - by) ** 2 < (aRadius + bRadius) ** 2;
}

//: if sweep ray.rect
/** The share of the move at which a first meets b, and if you like the `normal` there. */
function sweep(a, da, b) {
  let [enter, leave] = [0, 1];
  for (const axis of [0, 1]) {
    const [low, high] = [b[axis] - (a[axis] + a[axis + 2]), b[axis] + b[axis + 2] - a[axis]];
    if (da[axis] !== 0) {
      enter = Math.max(enter, Math.min(low / da[axis], high / da[axis]));
      leave = Math.min(leave, Math.max(low / da[axis], high / da[axis]));
    } else if (low >= 0 || high <= 0) {
      return null;
    }
  }
  return enter < leave ? { t: enter } : null;
}

//: if ray.rect
function ray(from, by, rect) {
  return sweep([...from, 0, 0], by, rect);
}

//: if push
/** The shortest move that takes a out of b. */
function push(a, b) {
  if (!overlap(a, b)) return null;
  const [dx, dy] = [0, 1].map((axis) => {
    const [back, forth] = [b[axis] - (a[axis] + a[axis + 2]), b[axis] + b[axis + 2] - a[axis]];
    return -back < forth ? back : forth;
  });
  return Math.abs(dx) < Math.abs(dy) ? [dx, 0] : [0, dy];
}

//: if walls tiles
/** Where a rectangle ends that moves along x and then along y, each time up to the first solid. */
function slide(start, by, solids) {
  const box = [...start];
  for (const axis of [0, 1]) {
    const other = 1 - axis;
    let goal = box[axis] + by[axis];
    for (const solid of solids) {
      if (box[other] <= solid[other] - box[other + 2] || box[other] >= solid[other] + solid[other + 2]) continue;
      if (box[axis] + box[axis + 2] / 2 < solid[axis] + solid[axis + 2] / 2) {
        goal = Math.min(goal, Math.max(box[axis], solid[axis] - box[axis + 2]));
      } else {
        goal = Math.max(goal, Math.min(box[axis], solid[axis] + solid[axis + 2]));
      }
    }
    box[axis] = goal;
  }
  return box;
}

//: if walls
/** The move that a really makes. */
function walls(a, da, solids) {
  const [x, y] = slide(a, da, solids);
  return [x - a[0], y - a[1]];
}

//: if tiles
/** A body in a tile map, in whose rows "#" is solid. y grows downwards. */
class Mover {
  constructor({ tile, rows }, rect) {
    this.rect = rect;
    this.solids = rows.flatMap((row, y) =>
      [...row].flatMap((cell, x) => (cell === "#" ? [[x * tile, y * tile, tile, tile]] : [])),
    );
  }

  move(by) {
    const goal = this.rect[1] + by[1];
    this.rect = slide(this.rect, by, this.solids);
    return { at: this.rect.slice(0, 2), on_ground: this.rect[1] < goal };
  }
}

//: if pairs contacts hits
/** A world whose step returns the ids that overlap. */
class Pairs {
  rects = new Map();

  add(id, rect) {
    this.rects.set(id, rect);
  }

  move(id, rect) {
    this.rects.set(id, rect);
  }

  remove(id) {
    this.rects.delete(id);
  }

  step() {
    const found = [];
    for (const [i, a] of this.rects) {
      for (const [j, b] of this.rects) if (i < j && overlap(a, b)) found.push([i, j]);
    }
    return found;
  }
}

//: if contacts
/** A world whose step returns the contacts that begin and end. */
class Contacts {
  bodies = new Pairs();
  touching = new Map();
  add = this.bodies.add.bind(this.bodies);
  move = this.bodies.move.bind(this.bodies);
  remove = this.bodies.remove.bind(this.bodies);

  step() {
    const before = this.touching;
    this.touching = new Map(this.bodies.step().map((pair) => [pair.join(), pair]));
    const events = [];
    for (const [key, pair] of before) if (!this.touching.has(key)) events.push(["exit", ...pair]);
    for (const [key, pair] of this.touching) if (!before.has(key)) events.push(["enter", ...pair]);
    return events;
  }
}

//: if hits
/** A world whose step returns each hit as [hazard, target]. A hazard is a body with a `rule`. */
class Hits {
  bodies = new Pairs();
  states = [];
  timers = new Map();
  now = 0;
  move = this.bodies.move.bind(this.bodies);
  remove = this.bodies.remove.bind(this.bodies);

  add(id, rect, options) {
    this.bodies.add(id, rect);
    this.states[id] = { ...options, struck: new Set(), safeUntil: 0 };
  }

  step(dt) {
    const before = this.timers;
    const hits = [];
    this.timers = new Map();
    this.now += dt;
    for (const [i, j] of this.bodies.step()) {
      const pair = this.states[i].rule ? [i, j] : [j, i];
      const [hazard, target] = pair.map((id) => this.states[id]);
      if (!hazard.rule || target.rule) continue;
      const earlier = before.get(pair.join());
      let timer = earlier === undefined ? 0 : earlier + dt;
      if (hazard.rule === "periodic") {
        for (; timer >= hazard.interval; timer -= hazard.interval) hits.push(pair);
      } else if (hazard.rule === "contact" && this.now >= target.safeUntil) {
        hits.push(pair);
        target.safeUntil = this.now + target.cooldown;
      } else if (
        (hazard.rule === "entry" && earlier === undefined) ||
        (hazard.rule === "once" && hazard.struck.size === 0) ||
        (hazard.rule === "pierce" && !hazard.struck.has(pair[1]))
      ) {
        hits.push(pair);
        hazard.struck.add(pair[1]);
      }
      this.timers.set(pair.join(), timer);
    }
    return hits;
  }
}

//: stubs
export const SUITES = {
  point, //: point
  overlap, //: overlap
  "overlap.circle-circle": overlapCircles, //: overlap.circle-circle
  sweep, //: sweep
  "ray.rect": ray, //: ray.rect
  push, //: push
  walls, //: walls
  tiles: Mover, //: tiles
  pairs: Pairs, //: pairs
  contacts: Contacts, //: contacts
  hits: Hits, //: hits
  //: entries
};
