// rbush: an R-tree that is updated in place.

import RBush from "rbush";
import { pairsByQuery, scripted, serve } from "./protocol.js";

const box = ([minX, minY, maxX, maxY]) => ({ minX, minY, maxX, maxY });
const treeOf = (rect) => new RBush().insert(box(rect));

class Index {
  tree = new RBush();
  items = new Map();

  add({ id, rect }) {
    const item = { ...box(rect), id };
    this.items.set(id, item);
    this.tree.insert(item);
  }

  move(operation) {
    this.remove(operation);
    this.add(operation);
  }

  remove({ id }) {
    this.tree.remove(this.items.get(id));
    this.items.delete(id);
  }

  step() {
    const neighboursOf = (id) => this.tree.search(this.items.get(id)).map((item) => item.id);
    return pairsByQuery(this.items.keys(), neighboursOf);
  }
}

serve({
  rbush: {
    form: "corners",
    can: ["reuse-ids"],
    suites: {
      point: ({ rect, point }) => treeOf(rect).collides(box([...point, ...point])),
      overlap: ({ a, b }) => treeOf(b).collides(box(a)),
      pairs: scripted(Index),
    },
  },
});
