import type { SpanNode } from "./spans";

/** A line of the timeline: one span or, in a folded loop, a step's span from each round. */
export type Row = { id: string; nodes: SpanNode[]; rows: Row[] };

const isStep = ({ span }: SpanNode) => span.kind !== "call";

export const unrolled = (nodes: SpanNode[]): Row[] =>
  nodes.filter(isStep).map((node) => ({ id: node.span.id, nodes: [node], rows: unrolled(node.children) }));

/** Builds rows in which a loop's rounds are merged, so that each step has one row for all its rounds. */
export const folded = (nodes: SpanNode[]): Row[] => overlay([nodes]);

function overlay(lists: SpanNode[][]): Row[] {
  const alike = new Map<string, SpanNode[]>();
  for (const list of lists) {
    // A step that was sent back occurs twice in one list, and gets a row for each time.
    const seen = new Map<string, number>();
    for (const node of list.filter(isStep)) {
      const name = `${node.span.name} ${node.span.task?.member}`;
      const turn = seen.get(name) ?? 0;
      seen.set(name, turn + 1);
      alike.set(`${name} ${turn}`, [...(alike.get(`${name} ${turn}`) ?? []), node]);
    }
  }
  return Array.from(alike.values(), (nodes) => {
    const bodies = nodes.flatMap((node) => (node.span.kind === "loop" ? node.children : [node]));
    return { id: nodes[0]?.span.id ?? "", nodes, rows: overlay(bodies.map(({ children }) => children)) };
  });
}
