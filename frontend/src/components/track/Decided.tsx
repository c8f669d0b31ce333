import type { Span } from "@/api/runs";

/** Says whether a step was called, and why. The reason has a line of its own, because it may be any sentence. */
export function Decided({ decision }: { decision: NonNullable<Span["decision"]> }) {
  const { called, reason } = decision;
  return (
    <dl>
      <dt className="text-xs font-medium text-muted">
        Why it was <span className="font-semibold text-ink">{called ? "called" : "skipped"}</span>
      </dt>
      <dd>{reason || "No reason was recorded"}</dd>
    </dl>
  );
}
