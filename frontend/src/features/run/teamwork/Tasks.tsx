import type { Schemas } from "@/api/client";
import type { Run, Span } from "@/api/runs";
import { list, plural, words } from "@/components/format";
import { statuses } from "@/components/Status";
import { type SpanNode, spanTree } from "@/components/trace/spans";
import { Station } from "@/components/track/Station";
import { Section } from "@/components/ui/Page";
import { agentOf } from "./Remarks";

type Row = { span: Span; member: string; lead: string; depth: number; passes: number };

/**
 * Returns a row for each task and for each member that was left out.
 * A subteam's rows follow the task that it was given.
 */
function rowsIn({ span: team, children }: SpanNode, depth = 0): Row[] {
  const leads = team.kind === "team";
  const own = children.map((node) => {
    const { span } = node;
    const row = { span, member: span.task?.member ?? span.name, lead: team.name, depth };
    const passes = node.children.filter((inner) => inner.span.name === row.member).length;
    if (span.task) return [{ ...row, passes }, ...rowsIn(node, depth + 1)];
    return leads && span.status === "skipped" ? [{ ...row, passes }] : rowsIn(node, depth);
  });
  return (leads ? own.toSorted((a, b) => Number(!a[0]?.span.task) - Number(!b[0]?.span.task)) : own).flat();
}

const states: Partial<Record<Span["status"], string>> = {
  not_reached: "Queued",
  running: "At work",
  succeeded: "Accepted",
  skipped: "Left out",
};

/** Shows a team's tasks with their status, and the conflicts that its lead settled. */
export function Tasks({ run, onOpen }: { run: Run; onOpen: (spanId: string) => void }) {
  const rows = spanTree(run).flatMap((node) => rowsIn(node));
  const tasks = rows.filter(({ span }) => span.task);
  const accepted = tasks.filter(({ span }) => span.status === "succeeded").length;
  const leftOut = rows.length - tasks.length;
  const title = tasks.length > 0 ? `${accepted} of ${plural(tasks.length, "task")} accepted` : "No task has been set";

  return (
    <div className="flex flex-col gap-6">
      <Section title={`${title}${leftOut > 0 ? `, and ${plural(leftOut, "member")} left out` : ""}`}>
        <table className="data-table">
          <thead>
            <tr>
              <th>Assignee</th>
              <th className="max-sm:hidden">Task</th>
              <th>Set by</th>
              <th>Status</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ span, member, lead, depth, passes }) => (
              <tr key={span.id} className={span.task ? undefined : "text-muted"}>
                <th scope="row" className="sm:whitespace-nowrap" style={{ paddingLeft: `${1.25 * depth}rem` }}>
                  <button
                    type="button"
                    className="flex gap-2 text-left hover:underline"
                    onClick={() => onOpen(span.id)}
                  >
                    <Station status={span.status} small />
                    <span className={span.task && "font-medium"}>{words(member)}</span>
                  </button>
                </th>
                <td className="max-sm:hidden">
                  {span.task?.goal ?? span.decision?.reason}
                  {span.note && <p className="text-warn">{span.note}</p>}
                </td>
                <td className="text-muted sm:whitespace-nowrap">{words(lead)}</td>
                <td className="sm:whitespace-nowrap">
                  {states[span.status] ?? statuses[span.status].label}
                  {passes > 1 && <p className="text-xs text-muted">sent back {plural(passes - 1, "time")}</p>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Section>
      <Conflicts lead={run.steps.findLast(({ schema, output }) => schema === "joined_plan" && output)} />
    </div>
  );
}

function Conflicts({ lead }: { lead: Span | undefined }) {
  if (!lead) return null;
  const { conflicts } = lead.output as { conflicts: Schemas["SpecialistConflict"][] };
  const count = conflicts.length > 0 ? plural(conflicts.length, "conflict") : "no conflict";
  return (
    <Section title={`${words(agentOf(lead))} found ${count} in the team's advice`}>
      {conflicts.map(({ between, issue, resolution }) => (
        <div key={issue} className="border-l-2 pl-3">
          <h3 className="font-medium">{words(list(between))}</h3>
          <p className="text-muted">{issue}</p>
          <p>{resolution}</p>
        </div>
      ))}
    </Section>
  );
}
