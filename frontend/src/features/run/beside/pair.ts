import type { Run } from "@/api/runs";

/** The run on screen and the run that it is compared with. `ours` and `theirs` are their labels. */
export type Pair = { run: Run; other: Run; ours: string; theirs: string };

export function pairOf(run: Run, other: Run): Pair {
  const named = (ours: string, theirs: string) => ({ run, other, ours, theirs });
  if (run.pipeline !== other.pipeline) return named(run.pipeline, other.pipeline);
  if (run.parent === other.id) return named("this fork", "the original");
  return named("this run", other.parent === run.id ? "its fork" : "the other run");
}
