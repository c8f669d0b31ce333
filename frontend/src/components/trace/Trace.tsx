import type { Run, Span } from "@/api/runs";
import { words } from "@/components/format";
import { Rules } from "@/components/track/Rules";
import { Reason } from "@/components/track/RunTrack";
import { Station } from "@/components/track/Station";
import { Badge } from "@/components/ui/Badge";
import { Disclosure } from "@/components/ui/Disclosure";
import { Notice } from "@/components/ui/Notice";
import { Value } from "@/components/ui/Value";
import { CallDetail } from "./CallDetail";
import { noteOn, type SpanNode, spansIn, spanTree } from "./spans";

type Props = { run: Run /** The span to show open. */; open?: string };

/** Every step and call of a run, nested as they happened. */
export function Trace({ run, open }: Props) {
  // In a failed run, the last call of the step that failed is what one came to see.
  const failed = run.status === "failed" ? run.steps.findLast(({ status }) => status === "failed") : undefined;
  const culprit = failed && (run.steps.findLast(({ parent }) => parent === failed.id) ?? failed);
  const shown = open ?? culprit?.id;
  return <Branch key={shown} nodes={spanTree(run)} total={run.seconds} open={shown} />;
}

type BranchProps = { nodes: SpanNode[]; total: number; open: string | undefined };

function Branch({ nodes, ...shared }: BranchProps) {
  return (
    <ol className="divide-y">
      {nodes.map((node) => (
        <li key={node.span.id} className="py-1.5">
          <Disclosure
            summary={<Heading node={node} total={shared.total} />}
            startOpen={spansIn(node).some(({ id }) => id === shared.open)}
          >
            <div className="flex flex-col gap-3 border-l pl-3 sm:pl-4">
              <Detail span={node.span} />
              {node.children.length > 0 && <Branch nodes={node.children} {...shared} />}
            </div>
          </Disclosure>
        </li>
      ))}
    </ol>
  );
}

function Heading({ node, total }: { node: SpanNode; total: number }) {
  const { kind, name, status, purpose, edited, start, seconds } = node.span;
  return (
    <span className="flex flex-wrap items-center gap-x-2.5">
      <Station status={status} small />
      <span className="font-medium">
        {kind === "call" ? `Call: ${words(purpose ?? "answer").toLowerCase()}` : words(name)}
      </span>
      {kind !== "agent" && kind !== "call" && <Badge>{kind}</Badge>}
      {edited && <Badge tone="warn">corrected by a person</Badge>}
      <span className="ml-auto text-xs text-muted tabular-nums">{noteOn(node)}</span>
      {total > 0 && (
        <span className="hidden h-1.5 w-32 overflow-hidden rounded-full bg-sunken md:block">
          <span
            className="block h-full rounded-full bg-series-1"
            style={{ marginLeft: `${(100 * start) / total}%`, width: `${(100 * seconds) / total}%` }}
          />
        </span>
      )}
    </span>
  );
}

/** What only some kinds of span record. */
const particulars = [
  "model",
  "task",
  "question",
  "failures",
  "fallbacks",
  "challenges",
  "self_check",
  "summary",
] as const satisfies (keyof Span)[];

function Detail({ span }: { span: Span }) {
  const error = span.error ?? span.call?.failure?.message;
  const recorded = particulars.filter((name) => span[name] && !(name === "model" && (span.computed || span.call)));
  return (
    <>
      {span.status === "not_reached" && <p className="text-muted">The run has not come to this step.</p>}
      {span.decision && <Reason decision={span.decision} />}
      {span.note && <p>{span.note}</p>}
      {span.checks && <Rules label="Checks" rules={span.checks} />}
      {error && <Notice tone={span.status === "failed" ? "danger" : "warn"}>{error}</Notice>}
      {recorded.length > 0 && <Value value={Object.fromEntries(recorded.map((name) => [name, span[name]]))} />}
      {span.call && <CallDetail call={span.call} />}
      {span.output !== undefined && (
        <Disclosure summary="Output">
          <Value value={span.output} />
        </Disclosure>
      )}
    </>
  );
}
