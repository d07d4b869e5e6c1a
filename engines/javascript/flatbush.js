// flatbush: a static R-tree, so a scene that changes is indexed anew at each step.

import Flatbush from "flatbush";
import { pairsByQuery, scripted, serve } from "./protocol.js";

function indexOf(rects) {
  const index = new Flatbush(rects.length);
  for (const rect of rects) index.add(...rect);
  index.finish();
  return index;
}

class Scene {
  rects = new Map();

  add({ id, rect }) {
    this.rects.set(id, rect);
  }

  move(operation) {
    this.add(operation);
  }

  remove({ id }) {
    this.rects.delete(id);
  }

  step() {
    if (this.rects.size === 0) return []; // flatbush has no empty index.
    const ids = [...this.rects.keys()];
    const index = indexOf([...this.rects.values()]);
    return pairsByQuery(ids, (id) => index.search(...this.rects.get(id)).map((position) => ids[position]));
  }
}

serve({
  flatbush: {
    form: "corners",
    can: ["reuse-ids"],
    suites: {
      point: ({ rect, point }) => indexOf([rect]).search(...point, ...point).length > 0,
      overlap: ({ a, b }) => indexOf([b]).search(...a).length > 0,
      pairs: scripted(Scene),
    },
  },
});
