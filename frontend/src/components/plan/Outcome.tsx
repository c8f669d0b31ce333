import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { Schemas } from "@/api/client";
import { outcomeQuery, type Run } from "@/api/runs";
import { amount, money, withSign } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";

type RunOutcome = Schemas["PlannerRunOutcome"];

/** What the plan is worth beside the built-in planner's, and where the difference comes from. */
export function Outcome({ run }: { run: Run }) {
  return (
    <Loaded query={useQuery(outcomeQuery(run))}>
      {(outcome) => (
        <Section
          title="Outcome"
          lead={outcome.sentence}
          actions={<Badge>{outcome.score === null ? "No score" : `Score ${amount(outcome.score, "points")}`}</Badge>}
        >
          <Parts outcome={outcome} />
          {outcome.dollars !== null && (
            <p className="text-xs text-muted">
              Code played both plans by the same rules, in today's money, on the facts that the audit rests on. The
              score runs from −20 to 20, and near 0 it is a percentage of take-home pay.
            </p>
          )}
        </Section>
      )}
    </Loaded>
  );
}

function Parts({ outcome: { parts, dollars, currency } }: { outcome: RunOutcome }) {
  const differing = parts.filter((part) => part.dollars !== 0);
  if (dollars === null || differing.length === 0) return null;

  const rows = [...differing, { name: "total", label: "In all", dollars }];
  const low = Math.min(0, ...rows.map((row) => row.dollars));
  const high = Math.max(0, ...rows.map((row) => row.dollars));
  const width = (size: number) => `${(100 * size) / (high - low)}%`;
  const signedMoney = withSign((value) => money(value, currency));
  return (
    <table aria-label="Where the difference comes from" className="w-full">
      <tbody>
        {rows.map((row) => (
          <tr key={row.name} className={clsx(row.name === "total" && "border-t border-line font-semibold")}>
            <th scope="row" className="py-1.5 pr-4 text-left [font-weight:inherit] whitespace-nowrap">
              {row.label}
            </th>
            <td aria-hidden className="relative w-full">
              <div className="absolute inset-y-0 border-l border-line" style={{ left: width(-low) }} />
              <div
                className={clsx("relative h-2.5 min-w-px rounded-sm", row.dollars < 0 ? "bg-warn" : "bg-accent")}
                style={{ marginLeft: width(Math.min(row.dollars, 0) - low), width: width(Math.abs(row.dollars)) }}
              />
            </td>
            <td className="pl-4 text-right whitespace-nowrap tabular-nums">{signedMoney(row.dollars)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
