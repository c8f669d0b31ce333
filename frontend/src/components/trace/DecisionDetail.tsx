import { use } from "react";
import type { Run, Span } from "@/api/runs";
import { count, words } from "@/components/format";
import { Decided } from "@/components/track/Decided";
import { Rules } from "@/components/track/Rules";
import { Badge } from "@/components/ui/Badge";
import { isRecord } from "@/components/ui/Value";
import { SpanActions } from "./actions";
import { type Evidence, evidenceOf, locate, type Rule } from "./evidence";
import { markStyle } from "./MarkedPersona";

type Props = { run: Run; span: Span };

/** Shows the decisions about a span: why it was called or skipped, how its model was chosen, and its checks. */
export function DecisionDetail({ run, span }: Props) {
  const { decision, model_rules, checks } = span;
  const groups = [
    { label: "Skip rules", rules: decision?.rules },
    { label: "Model rules", rules: model_rules },
    { label: span.kind === "round" ? "The loop ends if" : "Checks", rules: checks },
  ];
  return (
    <>
      {decision && <Decided decision={decision} />}
      {groups.map(
        ({ label, rules }) =>
          rules && (
            <div key={label} className="flex flex-col gap-2">
              <p className="text-xs font-medium text-muted">{label}</p>
              {Array.from(rules.entries(), ([place, rule]) => (
                <ExplainedRule key={place} run={run} span={span} rule={rule} />
              ))}
            </div>
          ),
      )}
    </>
  );
}

function ExplainedRule({ run, span, rule }: Props & { rule: Rule }) {
  const read = Object.entries({ ...rule.values, ...rule.notes });
  const lists = read.filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  return (
    <div>
      <Rules label={rule.reason} rules={[rule]} withoutLists />
      <div className="flex flex-col gap-1 text-xs/5 sm:pl-22">
        {evidenceOf(run, span, rule).map((evidence) => (
          <Source key={evidence.fact} run={run} rule={rule} evidence={evidence} />
        ))}
        {lists.map(([name, items]) => (
          <Items key={name} name={name} items={items} />
        ))}
      </div>
    </div>
  );
}

function Source({ run, rule, evidence }: { run: Run; rule: Rule; evidence: Evidence }) {
  const { open, fork } = use(SpanActions);
  const { source, field, edited, quotes } = evidence;
  const value = rule.values?.[evidence.fact];
  const sourceName = words(source.name);
  return (
    <p className="text-muted">
      {edited && `A person set ${field}. `}
      {quotes?.length === 0 && (value ? `No words were quoted for ${field}. ` : `No words state ${field}. `)}
      {quotes?.map((quote) => (
        <span key={quote}>
          {locate(run.persona.text, quote) ? (
            <q className={markStyle(rule.held === true)}>{quote}</q>
          ) : (
            <>
              <q className="text-ink">{quote}</q> <Badge tone="danger">not in the persona's words</Badge>
            </>
          )}{" "}
        </span>
      ))}
      <span className="inline-flex flex-wrap gap-x-3">
        {open && !edited && (
          <button type="button" className="link" onClick={() => open(source.id)}>
            From {sourceName.toLowerCase()}
          </button>
        )}
        {fork && ["agent", "team", "tool"].includes(source.kind) && (
          <button
            type="button"
            className="link"
            aria-label={`Change ${field ?? source.name}`}
            onClick={() => fork({ step: source.name, change: "output", field })}
          >
            Change…
          </button>
        )}
      </span>
    </p>
  );
}

const listNames: Record<string, string> = {
  heuristics: "Heuristics that apply",
  undecided_heuristics: "Undecided for want of a fact, and not counted",
};

const nameOf = (item: unknown) =>
  isRecord(item) ? String(item.name ?? item.id ?? item.kind ?? item.target ?? JSON.stringify(item)) : String(item);

function Items({ name, items }: { name: string; items: unknown[] }) {
  const short = name.replace(/\(.*/, "");
  const label = listNames[short] ?? words(short.replaceAll(".", " › "));
  return (
    <div>
      <p className="text-muted">
        {label}: <span className="font-semibold text-ink">{count(items.length)}</span>
      </p>
      {items.length > 0 && (
        <ul aria-label={label} className="mt-0.5 mb-1 flex flex-wrap gap-1">
          {Array.from(items.entries(), ([place, item]) => (
            <li key={place} className="flex">
              <Badge tone={short === "heuristics" ? "accent" : "neutral"}>{nameOf(item)}</Badge>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
