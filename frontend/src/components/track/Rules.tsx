import clsx from "clsx";
import type { Schemas } from "@/api/client";
import { count, list, unknown } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { isRecord } from "@/components/ui/Value";

type Rule = Schemas["OrchestratorRule"];

/** A value on one line. A list gives its length first, since rules mostly count them. */
function brief(value: unknown): string {
  if (value == null) return unknown;
  if (typeof value === "number") return count(value);
  if (isRecord(value)) return String(value.name ?? value.id ?? JSON.stringify(value));
  if (!Array.isArray(value)) return String(value);
  return value.length === 0 ? "none" : `${value.length}: ${value.map(brief).join(", ")}`;
}

/** Each skip rule of a decision, with its result and the values that it read. */
export function Rules({ rules }: { rules: Rule[] }) {
  return (
    <ul aria-label="Skip rules" className="flex flex-col gap-1.5">
      {rules.map((rule) => (
        <li key={rule.when + rule.reason} className="flex items-baseline gap-2">
          <span className="flex w-22 shrink-0">
            <Badge tone={rule.held ? "accent" : "neutral"}>{outcome(rule)}</Badge>
          </span>
          <div className={clsx("text-xs/5", !rule.held && "text-muted")}>
            <code>{rule.when}</code>
            <Reading rule={rule} />
          </div>
        </li>
      ))}
    </ul>
  );
}

function outcome({ held }: Rule) {
  if (held === null) return "undecided";
  return held ? "holds" : "not met";
}

function Reading({ rule }: { rule: Rule }) {
  const { [rule.when]: own, ...values } = rule.values ?? {};
  const unlisted = (rule.missing ?? []).filter((fact) => !(fact in (rule.values ?? {})));
  return (
    <>
      {own !== undefined && <span> is {brief(own)}</span>}
      {Object.entries({ ...values, ...rule.notes }).map(([name, value]) => (
        <p key={name} className="text-muted">
          <code>{name}</code> → {brief(value)}
        </p>
      ))}
      {unlisted.length > 0 && <p className="text-muted">Not known: {list(unlisted)}</p>}
    </>
  );
}
