import { diffArrays } from "diff";
import type { Run, Span } from "@/api/runs";
import { requestText } from "@/components/trace/calls";
import { nodesIn, placesIn, type SpanNode, spanTree } from "@/components/trace/spans";

export const aspects = ["routing", "outputs", "requests"] as const;
export type Aspect = (typeof aspects)[number];

/** What one run did at a step. Each aspect is a text, so that it can be compared with the other run's. */
export type Side = { node: SpanNode; routing: string; outputs: string; requests: string };

/** A step that either run has, with the aspects in which the two runs differ there. */
export type AlignedStep = { span: Span; place?: string; theirs?: Side; ours?: Side; differs: Aspect[] };

// This JSON replacer sorts keys, because their order means nothing and differs between replies.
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
        // The reason for a skip counts as routing. The reason for a call is only wording, so it is not compared.
        routing: [status, decision?.called === false && decision.reason, task?.member].join(),
        outputs: JSON.stringify(output, sorted) ?? "",
        requests: requests.join("\n\n"),
      };
      return [id, side];
    }),
  );
}

/** Matches the steps of two runs by their span ids. An id names a place in the pipeline, so it is the same in both. */
export function align(other: Run, run: Run): AlignedStep[] {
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
