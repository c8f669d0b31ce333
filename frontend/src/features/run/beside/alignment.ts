import { diffArrays } from "diff";
import type { Run, Span } from "@/api/runs";
import { requestText } from "@/components/trace/calls";
import { nodesIn, placesIn, type SpanNode, spanTree } from "@/components/trace/spans";

export const aspects = ["routing", "outputs", "requests"] as const;
export type Aspect = (typeof aspects)[number];

/** What one run did at a place. */
export type Side = { node: SpanNode; routing: string; outputs: string; requests: string };

/** A place that either run has, with the aspects in which they differ there. */
export type Meeting = { span: Span; place?: string; theirs?: Side; ours?: Side; differs: Aspect[] };

// Key order carries no meaning, and differs from reply to reply.
const sorted = (_: string, value: unknown) =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

function sidesOf(run: Run): Map<string, Side> {
  const steps = spanTree(run)
    .flatMap(nodesIn)
    .filter(({ span }) => span.kind !== "call");
  return new Map(
    steps.map((node) => {
      const { id, status, decision, task, output } = node.span;
      const requests = node.children.flatMap(({ span }) => (span.call?.request ? requestText(span.call.request) : []));
      const side = {
        node,
        // Why a step was skipped is routing; the wording of why it was called is not.
        routing: [status, decision?.called === false && decision.reason, task?.member].join(),
        outputs: JSON.stringify(output, sorted) ?? "",
        requests: requests.join("\n\n"),
      };
      return [id, side];
    }),
  );
}

/** Lines two runs up by their spans' ids, which name places and so are the same in both. */
export function align(other: Run, run: Run): Meeting[] {
  const [theirs, ours] = [sidesOf(other), sidesOf(run)];
  const places = new Map([...placesIn(other), ...placesIn(run)]);
  const ids = new Set(diffArrays([...theirs.keys()], [...ours.keys()]).flatMap(({ value }) => value));
  return [...ids].flatMap((id) => {
    const sides = { theirs: theirs.get(id), ours: ours.get(id) };
    const span = (sides.ours ?? sides.theirs)?.node.span;
    const differs = aspects.filter((aspect) => (sides.theirs?.[aspect] ?? "") !== (sides.ours?.[aspect] ?? ""));
    return span ? { span, place: places.get(id), ...sides, differs } : [];
  });
}
