import type { Schemas } from "@/api/client";
import { auditsDiffer, type Run } from "@/api/runs";
import { amount, change, differenceIn, plural, significant } from "@/components/format";
import { factStatus } from "@/components/plan/restsOn";
import { seriesColor } from "@/components/ui/Swatch";
import type { Pair } from "./pair";

type Value = Schemas["MeasureValue"];

/** Two runs, each with its value of every built-in measure. */
type MeasuredPair = Pair & { ourValues: Value[]; theirValues: Value[] };

const valueIn = (values: Value[], name: string) => values.find((value) => value.name === name)?.value ?? null;

/** Lists the measures of cost, and those of quality that either run has. Estimates are shown only if no model ran. */
function outcomes({ run, other, ourValues, theirValues }: MeasuredPair) {
  const all = ourValues.length >= theirValues.length ? ourValues : theirValues;
  const isKnown = (name: string) => valueIn(ourValues, name) !== null || valueIn(theirValues, name) !== null;
  return all.filter(({ name, kind }) => {
    if (name === "estimated_tokens") return neitherCalled(run, other);
    if (name === "audit_score" && auditsDiffer(run, other)) return false;
    return kind === "cost" || (kind === "quality" && isKnown(name));
  });
}

export const neitherCalled = (run: Run, other: Run) => run.usage.calls === 0 && other.usage.calls === 0;

function moreOrFewer(difference: number, noun: string) {
  if (difference === 0) return `as many ${noun}s`;
  return plural(Math.abs(difference), `${difference < 0 ? "fewer" : "more"} ${noun}`);
}

/** Says in a sentence what a run saved compared with another. */
export function savings({ run, other, ours: our, theirs: their, ourValues, theirValues }: MeasuredPair): string {
  const subject = `Against ${their}, ${our}`;
  if (neitherCalled(run, other)) {
    const steps = (valueIn(ourValues, "steps") ?? 0) - (valueIn(theirValues, "steps") ?? 0);
    return `${subject} ran ${moreOrFewer(steps, "agent step")}. Neither called a model.`;
  }
  const calls = `${subject} made ${
    run.usage.calls === null || other.usage.calls === null
      ? "an unknown number of calls"
      : moreOrFewer(run.usage.calls - other.usage.calls, "call")
  }`;
  const [ours, theirs] = [run.usage.total_tokens, other.usage.total_tokens];
  if (ours === null || !theirs || ours === theirs) return `${calls}.`;
  const percentage = significant(100 * Math.abs(ours / theirs - 1), 0);
  return `${calls} and used ${percentage}% ${ours < theirs ? "fewer" : "more"} tokens.`;
}

export function MeasureTable({ pair }: { pair: MeasuredPair }) {
  const { run, other } = pair;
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
        {outcomes(pair).map(({ name, label, unit }) => {
          const [theirs, ours] = [valueIn(pair.theirValues, name), valueIn(pair.ourValues, name)];
          const note = (one: Run) => (name === "audit_score" ? factStatus(one.audit) : undefined);
          const largest = Math.max(theirs ?? 0, ours ?? 0);
          const cell = (value: number | null, color: string, remark?: string) => (
            <td>
              <div className="flex items-center justify-end gap-3">
                <div className="flex grow justify-start pl-6 max-sm:hidden">
                  {largest > 0 && Math.min(theirs ?? 0, ours ?? 0) >= 0 && (
                    <div
                      className="h-2 rounded-sm"
                      style={{ width: `${(100 * (value ?? 0)) / largest}%`, background: color }}
                    />
                  )}
                </div>
                <span className="shrink-0 text-right sm:w-20">{amount(value, unit)}</span>
              </div>
              {remark && <p className="text-right text-xs text-muted">{remark}</p>}
            </td>
          );
          return (
            <tr key={name}>
              <th scope="row">{label}</th>
              {cell(theirs, seriesColor(3), note(other))}
              {cell(ours, seriesColor(0), note(run))}
              <td className={ours === theirs ? "text-right text-muted" : "text-right font-semibold!"}>
                {change(theirs, ours, differenceIn(unit))}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
