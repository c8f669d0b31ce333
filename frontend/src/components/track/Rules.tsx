import clsx from "clsx";
import type { Schemas } from "@/api/client";
import { count, list, unknown, words } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { isRecord } from "@/components/ui/Value";

type Rule = Schemas["OrchestratorRule"];

const longestList = 3;

/** A value on one line. */
function brief(value: unknown): string {
  if (value == null) return unknown;
  if (typeof value === "number") return count(value);
  if (isRecord(value)) return String(value.name ?? value.id ?? JSON.stringify(value));
  if (!Array.isArray(value)) return String(value);
  const more = value.length - longestList;
  if (more > 1) return `${brief(value.slice(0, longestList))} and ${more} more`;
  return value.map(brief).join(", ") || "none";
}

/** Rules as they were evaluated, each with its result and the values that it read. */
export function Rules({ label, rules }: { label: string; rules: Rule[] }) {
  return (
    <ul aria-label={label} className="flex flex-col gap-1.5">
      {rules.map((rule) => (
        <li key={rule.when + rule.reason} className="flex flex-wrap items-baseline gap-x-2">
          <span className="flex w-20 shrink-0">
            <Badge tone={rule.held ? "accent" : "neutral"}>{outcome(rule)}</Badge>
          </span>
          <div className={clsx("grow basis-48 text-xs/5", !rule.held && "text-muted")}>
            <code>{rule.when}</code> <Reading rule={rule} />
          </div>
        </li>
      ))}
    </ul>
  );
}

function outcome({ held }: Rule) {
  if (held === null) return "undecided";
  return held ? "met" : "not met";
}

function Reading({ rule }: { rule: Rule }) {
  const read = Object.entries(rule.values ?? {});
  const facts = read.filter(([, value]) => !Array.isArray(value));
  const lists = [...read.filter(([, value]) => Array.isArray(value)), ...Object.entries(rule.notes ?? {})];
  const unlisted = (rule.missing ?? []).filter((fact) => !read.some(([name]) => name === fact));
  const remarks = [
    ...lists.map(([name, value]) => `${words(name.replace(/\(.*/, ""))}: ${brief(value)}.`),
    ...(unlisted.length > 0 ? [`Not known: ${list(unlisted)}.`] : []),
  ];
  // If a rule reads a single fact, its text names the fact already, so only the value is shown.
  const single = facts.length === 1 && !/&&|\|\||\b(and|or)\b/.test(rule.when);
  const values = facts.map(([name, value]) =>
    single && rule.when.startsWith(name) ? brief(value) : `${name} = ${brief(value)}`,
  );
  return (
    <>
      {values.length > 0 && (
        <>
          {" "}
          <span className="ml-1 text-muted">reads</span> <span className="font-semibold">{values.join(", ")}</span>
        </>
      )}
      {remarks.length > 0 && <p className="text-muted">{remarks.join(" ")}</p>}
    </>
  );
}
