import type { Schemas } from "@/api/client";
import type { Run, Span } from "@/api/runs";
import { words } from "@/components/format";
import { agentOf } from "./Remarks";

/** A reviewer's own finding has a message; a merged one has its reviewers, and a message from each. */
export type Finding = Schemas["AuditFinding" | "PlannerReviewFinding" | "PipelineMergedFinding"];

export type Review = {
  id: string;
  by: string;
  /** The loop's round that it belongs to. */
  round?: string;
  verdict?: string | null;
  findings: Finding[];
  /** For a panel, the number of reviewers that gave a review. */
  reviewerCount?: number;
  /** The spans that began before this review. The author of the reviewed work is among them. */
  before: Span[];
};

type ReviewOutput = Partial<Pick<Review, "verdict" | "findings">>;

/** Each panel's merged review, and each review outside a panel, in the order of the trace. */
export function reviewsOf(run: Run): Review[] {
  const spans = new Map(run.steps.map((span) => [span.id, span]));
  const merges = (span?: Span) =>
    span?.kind === "parallel" && Boolean((span.output as ReviewOutput | undefined)?.findings);
  return run.steps.flatMap((span, i): Review | [] => {
    const parent = spans.get(span.parent ?? "");
    if (!merges(span) && (span.role !== "review" || !span.output || merges(parent))) return [];
    const { verdict, findings } = span.output as ReviewOutput;
    const reviews = run.steps.filter(({ parent, role, output }) => parent === span.id && role === "review" && output);
    return {
      id: span.id,
      by: words(span.name),
      round: parent?.kind === "round" ? parent.name : undefined,
      verdict,
      findings: findings ?? [],
      reviewerCount: merges(span) ? reviews.length : undefined,
      before: run.steps.slice(0, i),
    };
  });
}

/** Returns the run's verdicts. A panel's replaces its reviewers' own, so one "pass" never hides another's finding. */
export const verdictsOf = (run: Run) => reviewsOf(run).flatMap(({ by, verdict }) => (verdict ? { by, verdict } : []));

/**
 * Returns the agent that last wrote the part which a finding points at: the profile, the plan's figures or its words.
 * That is the agent whose list of mistakes the finding can be added to. The part may be of an earlier draft.
 */
export function agentAtFault({ target }: Finding, spans: Span[]): string | undefined {
  const writers = spans.filter(({ kind, role, output }) => ["agent", "team"].includes(kind) && output && !role);
  const schemas = ["plan", "joined_plan", ...(/^\/(summary|actions)/.test(target) ? ["advice"] : [])];
  const wanted = target.startsWith("/profile") ? ["profile"] : schemas;
  const author = writers.findLast(({ schema = "" }) => wanted.includes(schema)) ?? writers.at(-1);
  return author && agentOf(author);
}
