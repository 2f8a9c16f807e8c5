import type { Budget } from "@plugboard/server-kit";
import type { EntryType } from "./listing.ts";
import type { Entry, Walk } from "./walk.ts";

/** After this many folders that did not fit, the budget counts as full. */
const MAX_MISFITS = 20;

interface Node {
  name: string;
  type: EntryType;
  children?: Node[];
}

/**
 * Fills the tree a level at a time, so that a cut loses depth and never a whole branch. A folder is
 * shown with all its entries or with none. `nodes` is undefined if even the top does not fit.
 */
export async function buildTree(walk: Walk, top: Entry, depth: number, budget: Budget) {
  const root: Node = { name: "", type: "directory" };
  const queue = [{ entry: top, node: root, level: 0 }];
  const unopened: string[] = [];
  for (const { entry, node, level } of queue) {
    if (unopened.length >= MAX_MISFITS) {
      unopened.push(entry.relative);
      continue;
    }
    const entries = await walk.children(entry);
    if (!entries) continue;
    const children = entries.map(({ name, type }): Node => ({ name, type }));
    if (!budget.take(`,"children":${JSON.stringify(children)}`)) {
      unopened.push(entry.relative);
      continue;
    }
    node.children = children;
    for (const [index, child] of entries.entries()) {
      if (child.type === "directory" && level + 1 < depth) {
        queue.push({ entry: child, node: children[index] as Node, level: level + 1 });
      }
    }
  }
  return { nodes: root.children, unopened };
}
