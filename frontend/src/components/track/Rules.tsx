import clsx from "clsx";
import type { Schemas } from "@/api/client";
import { list, words } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { brief, sentencesOf } from "./ruleWords";

type Rule = Schemas["OrchestratorRule"];

/** `withoutLists` is for a screen that shows in full the lists that a rule read. */
type Props = { label: string; rules: Rule[]; withoutLists?: boolean };

/** Rules as they were evaluated, each with its result and the values that it read. */
export function Rules({ label, rules, withoutLists }: Props) {
  return (
    <ul aria-label={label} className="flex flex-col gap-1.5">
      {rules.map((rule) => (
        <li key={rule.when + rule.reason} className="flex flex-wrap items-baseline gap-x-2">
          <span className="flex w-20 shrink-0">
            <Badge tone={rule.held ? "accent" : "neutral"}>{outcome(rule)}</Badge>
          </span>
          <div className={clsx("grow basis-48 text-xs/5", !rule.held && "text-muted")}>
            <Reading rule={rule} withoutLists={withoutLists} />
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

function Reading({ rule, withoutLists }: { rule: Rule; withoutLists?: boolean }) {
  const read = Object.entries(rule.values ?? {});
  const lists = [...read.filter(([, value]) => Array.isArray(value)), ...Object.entries(rule.notes ?? {})];
  const unlisted = (rule.missing ?? []).filter((fact) => !read.some(([name]) => name === fact));
  const remarks = [
    ...(withoutLists ? [] : lists).map(([name, value]) => `${words(name.replace(/\(.*/, ""))}: ${brief(value)}.`),
    ...(unlisted.length > 0 ? [`Not known: ${list(unlisted)}.`] : []),
  ];
  const sentences = sentencesOf(rule);
  return (
    <>
      {sentences.length > 0 && <p className={clsx(rule.held && "font-medium")}>{sentences.join(" ")}</p>}
      <code className="text-muted">{rule.when}</code>
      {remarks.length > 0 && <p className="text-muted">{remarks.join(" ")}</p>}
    </>
  );
}
