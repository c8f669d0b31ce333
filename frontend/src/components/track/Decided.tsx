import type { Span } from "@/api/runs";

/** Says whether a step was called, and why. A reason that starts with that word is not given it twice. */
export function Decided({ decision }: { decision: NonNullable<Span["decision"]> }) {
  const { called, reason = "" } = decision;
  const verb = called ? "Called" : "Skipped";
  return (
    <p>
      <span className="font-semibold">{verb}</span>
      {reason.startsWith(`${verb} `) ? reason.slice(verb.length) : reason && `: ${reason}`}
    </p>
  );
}
