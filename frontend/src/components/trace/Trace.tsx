import type { Run, Span } from "@/api/runs";
import { words } from "@/components/format";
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
  return <Branch key={open} nodes={spanTree(run.steps)} total={run.seconds} open={open} />;
}

type BranchProps = { nodes: SpanNode[]; total: number; open: string | undefined };

function Branch({ nodes, ...shared }: BranchProps) {
  return (
    <ol className="divide-y">
      {nodes.map((node) => (
        <li key={node.span.id} className="py-1.5">
          <Disclosure
            summary={<Heading node={node} total={shared.total} />}
            startOpen={spansIn(node).some(({ id, status }) => id === shared.open || status === "failed")}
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

function Detail({ span }: { span: Span }) {
  const error = span.error ?? span.call?.failure?.message;
  return (
    <>
      {span.status === "not_reached" && <p className="text-muted">The run has not come to this step.</p>}
      {span.decision && <Reason decision={span.decision} />}
      {error && <Notice tone={span.status === "failed" ? "danger" : "warn"}>{error}</Notice>}
      {span.call && <CallDetail call={span.call} />}
      {span.output !== undefined && (
        <Disclosure summary="Output" startOpen={span.computed}>
          <Value value={span.output} />
        </Disclosure>
      )}
    </>
  );
}
