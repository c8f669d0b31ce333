import clsx from "clsx";
import { createContext, type ReactNode, use } from "react";
import type { Schemas } from "@/api/client";
import type { Run } from "@/api/runs";
import { words } from "@/components/format";
import { tones } from "@/components/ui/Badge";
import { goTo } from "./goTo";
import { indexed, type Plan } from "./page";

/** A fault that the audit or a reviewing step found, with its place on the page if it has one. */
type Finding = (Schemas["PlannerReviewFinding"] | Schemas["AuditFinding"]) & {
  by: string;
  place: string | undefined | null;
};

export const auditName = "The audit";

/** Returns the latest review of each reviewing step. */
export const reviewsIn = (run: Run) => [
  ...new Map(
    run.steps
      .filter(({ schema, output }) => schema === "review" && output)
      .map(({ name, computed, output }) => [
        name,
        { by: words(name), computed, ...(output as Schemas["PlannerReview"]) },
      ]),
  ).values(),
];

/**
 * Returns the part of the page that a JSON Pointer into the plan refers to, or undefined if the plan has no such field.
 */
function placeOf(pointer: string, plan: Plan): string | undefined {
  const [, field = "", index = ""] = pointer.split("/");
  if (pointer === "") return "/summary";
  if (!Object.hasOwn(plan, field)) return undefined;
  const value = plan[field as keyof Plan];
  if (!Array.isArray(value)) return "/summary";
  return /^\d+$/.test(index) && typeof value[Number(index)] === "object" ? `/${field}/${Number(index)}` : `/${field}`;
}

const FindingsContext = createContext<Finding[]>([]);

/** Without a plan on the page, the findings are listed with no place. */
export function FindingsOf({ run, plan, children }: { run: Run; plan?: Plan; children: ReactNode }) {
  const findings = [{ by: auditName, findings: run.audit?.findings ?? [] }, ...reviewsIn(run)].flatMap(
    ({ by, findings }) =>
      findings.map((finding) => ({ ...finding, by, place: plan ? placeOf(finding.target, plan) : null })),
  );
  return <FindingsContext value={findings}>{children}</FindingsContext>;
}

export const useFindingsAt = (at: string) => use(FindingsContext).filter(({ place }) => place === at);

const anchor = (place: string) => `finding${place}`;

/** Shows the findings about one part of the plan. If two checkers found the same, it is shown once. */
export function FindingsAt({ at }: { at: string }) {
  const found = useFindingsAt(at);
  const distinct = indexed([...new Map(found.map((finding) => [finding.message, finding])).values()]);
  if (distinct.length === 0) return null;
  return (
    <div id={anchor(at)} tabIndex={-1} className="space-y-1.5 rounded-lg">
      {distinct.map((finding) => (
        <p key={finding.index} role="note" className={clsx("rounded-lg px-3 py-2 text-xs/5", toneOf(finding))}>
          <span className="font-semibold">
            {words(finding.severity)}, says{" "}
            {[
              ...new Set(found.filter(({ message }) => message === finding.message).map(({ by }) => by.toLowerCase())),
            ].join(" and ")}
            :{" "}
          </span>
          <Message finding={finding} />
        </p>
      ))}
    </div>
  );
}

const toneOf = ({ severity }: Finding) => tones[severity === "minor" ? "warn" : "danger"];

function Message({ finding }: { finding: Finding }) {
  return (
    <span className="text-ink">
      {finding.message} {finding.right && <span className="font-medium">Right value: {finding.right}</span>}
    </span>
  );
}

/** Lists one checker's findings, each with a link to its place in the plan. */
export function FindingList({ by }: { by: string }) {
  const findings = indexed(use(FindingsContext).filter((finding) => finding.by === by));
  return (
    <ul className="space-y-2 empty:hidden">
      {findings.map(({ place, ...finding }) => (
        <li key={finding.index} className="border-l-2 pl-3">
          <span className={clsx("mr-2 rounded-full px-2 py-0.5 text-xs font-medium", toneOf({ ...finding, place }))}>
            {finding.severity}
          </span>
          <Message finding={{ ...finding, place }} />{" "}
          {place && (
            <button
              type="button"
              className="link print:hidden"
              title={finding.target}
              onClick={() => goTo(anchor(place), "center")}
            >
              Show in the plan
            </button>
          )}
          {place === undefined && (
            <span className="text-muted">
              It points at <code>{finding.target}</code>, which is not in the plan.
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}
