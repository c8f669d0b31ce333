import type { Schemas } from "@/api/client";
import { cost, list, plural, words } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { Notice } from "@/components/ui/Notice";
import { Changes } from "./Changes";

type Props = { preview: Schemas["RunPreview"] };
type Call = Schemas["RunForeseenCall"];

function summarize({ calls, cost_usd, beyond }: Props["preview"]) {
  const sure = calls.filter((call) => call.new && call.certain).length;
  const likely = calls.filter((call) => call.new).length - sure;
  if (sure === 0) return calls.length > 0 ? "No new call: every reply comes from the journal." : "No model is called.";
  const more = likely > 0 ? `, and likely ${likely} more` : "";
  const price = cost_usd === null ? "at a cost that is not known" : `for about ${cost(cost_usd)}`;
  return `${beyond.length > 0 ? "At least " : ""}${plural(sure, "new call")}${more}, ${price}.`;
}

const sourceOf = (call: Call) => `${call.certain ? "" : "likely "}${call.new ? "new" : "from the journal"}`;

/** Which of a fork's calls will be new. */
export function Preview({ preview }: Props) {
  const { calls, changes, beyond, idle, waits, error } = preview;
  // Calls with the same step, model and source share one row, as those of a loop do.
  const groups = new Map<string, Call[]>();
  for (const call of calls) {
    const key = `${call.step} ${call.model} ${sourceOf(call)}`;
    groups.set(key, [...(groups.get(key) ?? []), call]);
  }
  return (
    <div className="flex flex-col gap-3">
      <p role="status" className="text-base font-semibold">
        {error ? "It would fail before any new call." : summarize(preview)}
      </p>
      {changes.length > 0 ? <Changes changes={changes} /> : <p className="text-muted">Nothing is changed yet.</p>}
      {error && <Notice tone="warn">{error}</Notice>}
      {idle && (
        <Notice tone="warn" title={`The change to ${list(idle)} would do nothing`}>
          The step stays skipped: by its rules, by a step around it, or by a lead that gives it no task.
        </Notice>
      )}
      {calls.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
        <div tabIndex={0} className="relative max-h-52 overflow-y-auto">
          <table className="data-table text-xs">
            <thead className="sr-only">
              <tr>
                <th>Step</th>
                <th>Call</th>
              </tr>
            </thead>
            <tbody>
              {Array.from(groups, ([key, [call, ...others]]) => {
                if (!call) return null;
                const usd = others.reduce(
                  (sum, { cost_usd }) => sum + (cost_usd ?? Number.NaN),
                  call.cost_usd ?? Number.NaN,
                );
                return (
                  <tr key={key} className="*:py-1.5 *:align-middle">
                    <th scope="row" className="w-full" title={call.model}>
                      {words(call.step.replace(".", ": "))} {others.length > 0 && `×${others.length + 1}`}
                    </th>
                    <td className="text-right whitespace-nowrap">
                      {call.new && !Number.isNaN(usd) && <span className="mr-2 text-muted">≈ {cost(usd)}</span>}
                      <Badge tone={call.new ? "warn" : "neutral"}>{sourceOf(call)}</Badge>
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      )}
      <p className="text-xs text-muted empty:hidden">
        {calls.some(({ certain }) => !certain) &&
          "What follows a new reply is only likely: that reply may route the run another way, or need repair. "}
        {beyond.length > 0 && `${words(list(beyond))} may be called too; that turns on a reply not yet given. `}
        {waits && "The fork will wait for a person: it inherits no approval."}
      </p>
    </div>
  );
}
