import { useState } from "react";
import type { Run } from "@/api/runs";
import { duration, plural } from "@/components/format";
import { Checkbox } from "@/components/ui/Field";
import { folded, unrolled } from "./rows";
import { spanTree } from "./spans";
import { Lines, lineColumns } from "./TraceLine";

type Props = {
  run: Run;
  /** The id of the span to show open. */
  open?: string;
};

/** Shows every step and call of a run on a timeline. */
export function Trace({ run, open }: Props) {
  // A failed run opens at the step that failed, unless another was asked for.
  const failed = run.steps.findLast(({ status, kind }) => status === "failed" && kind !== "call");
  const shown = run.steps.find(({ id }) => id === open) ?? (run.status === "failed" ? failed : undefined);
  const [unroll, setUnroll] = useState(shown?.kind === "round");
  const total = run.steps.reduce((latest, { start, seconds }) => Math.max(latest, start + seconds), 0);
  const calls = run.steps.filter(({ kind }) => kind === "call").length;
  const looped = run.steps.some(({ kind }) => kind === "round");

  return (
    <div>
      <div className={`${lineColumns(total)} items-end border-b py-2 text-xs text-muted`}>
        <div className="flex flex-wrap items-center gap-x-5">
          <p>
            {calls > 0
              ? `${plural(calls, "call")}. Time leaves out waits for quota or people.`
              : run.made_elsewhere
                ? "It was made elsewhere, so its calls are not known."
                : "No model was called."}
          </p>
          {looped && (
            <div className="text-sm text-ink">
              <Checkbox checked={unroll} onChange={({ target }) => setUnroll(target.checked)}>
                Unroll loops
              </Checkbox>
            </div>
          )}
        </div>
        {total > 0 && (
          <p className="flex justify-between border-x px-1 tabular-nums max-md:hidden">
            <span>0</span>
            <span>{duration(total)}</span>
          </p>
        )}
      </div>
      <Lines
        key={`${shown?.id} ${unroll}`}
        rows={(unroll ? unrolled : folded)(spanTree(run))}
        view={{ run, total, shown: shown?.id }}
        depth={0}
      />
    </div>
  );
}
