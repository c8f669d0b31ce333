import type { Run } from "@/api/runs";
import { change, cost, count, duration, percent, plural } from "@/components/format";
import { factStatus } from "@/components/plan/restsOn";
import { seriesColor } from "@/components/ui/Swatch";
import type { Pair } from "./pair";

type Measure = {
  name: string;
  of: (run: Run) => number | null;
  format: (value: number | null) => string;
  note?: (run: Run) => string | undefined;
};

const stepsRun = (run: Run) => Object.keys(run.routing_decisions).length - run.skipped.length;

const estimate: Measure = {
  name: "Tokens that a model would need, estimated",
  of: (run) => run.steps.reduce((sum, step) => sum + (step.estimated_tokens ?? 0), 0) || null,
  format: count,
};

const measures: Measure[] = [
  { name: "Steps run", of: stepsRun, format: count },
  { name: "Model calls", of: (run) => run.usage.calls, format: count },
  { name: "Tokens", of: (run) => run.usage.total_tokens, format: count },
  { name: "Cost", of: (run) => run.usage.cost_usd, format: cost },
  { name: "Model time", of: (run) => run.seconds, format: duration },
];

const audit: Measure = {
  name: "Audit score",
  of: (run) => run.audit_score,
  format: count,
  note: (run) => factStatus(run.audit),
};

export const neitherCalled = (run: Run, other: Run) => run.usage.calls + other.usage.calls === 0;

function moreOrFewer(difference: number, noun: string) {
  if (difference === 0) return `as many ${noun}s`;
  return plural(Math.abs(difference), `${difference < 0 ? "fewer" : "more"} ${noun}`);
}

/** Says in a sentence what a run saved compared with another. */
export function savings({ run, other, ours: our, theirs: their }: Pair): string {
  const subject = `Against ${their}, ${our}`;
  if (neitherCalled(run, other)) {
    return `${subject} ran ${moreOrFewer(stepsRun(run) - stepsRun(other), "step")}. Neither called a model.`;
  }
  const calls = `${subject} made ${moreOrFewer(run.usage.calls - other.usage.calls, "call")}`;
  const [ours, theirs] = [run.usage.total_tokens, other.usage.total_tokens];
  if (ours === null || !theirs || ours === theirs) return `${calls}.`;
  return `${calls} and used ${percent(Math.abs(ours / theirs - 1))} ${ours < theirs ? "fewer" : "more"} tokens.`;
}

export function MeasureTable({ pair }: { pair: Pair }) {
  const { run, other } = pair;
  const shown = [...measures];
  if (run.audit || other.audit) shown.push(audit);
  if (neitherCalled(run, other)) shown.push(estimate);
  return (
    <table className="data-table">
      <thead>
        <tr>
          <th>Measure</th>
          <th className="text-right sm:w-[27%]">{pair.theirs}</th>
          <th className="text-right sm:w-[27%]">{pair.ours}</th>
          <th className="text-right">Difference</th>
        </tr>
      </thead>
      <tbody>
        {shown.map(({ name, of, format, note }) => {
          const [theirs, ours] = [of(other), of(run)];
          const largest = Math.max(theirs ?? 0, ours ?? 0);
          const cell = (value: number | null, color: string, remark?: string) => (
            <td>
              <div className="flex items-center justify-end gap-3">
                <div className="flex grow justify-start pl-6 max-sm:hidden">
                  {largest > 0 && (
                    <div
                      className="h-2 rounded-sm"
                      style={{ width: `${(100 * (value ?? 0)) / largest}%`, background: color }}
                    />
                  )}
                </div>
                <span className="shrink-0 text-right sm:w-20">{format(value)}</span>
              </div>
              {remark && <p className="text-right text-xs text-muted">{remark}</p>}
            </td>
          );
          return (
            <tr key={name}>
              <th scope="row">{name}</th>
              {cell(theirs, seriesColor(3), note?.(other))}
              {cell(ours, seriesColor(0), note?.(run))}
              <td className={ours === theirs ? "text-right text-muted" : "text-right font-semibold!"}>
                {change(theirs, ours, format)}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
