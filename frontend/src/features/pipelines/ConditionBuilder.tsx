import type { Schemas } from "@/api/client";
import { words } from "@/components/format";
import { Input, Select } from "@/components/ui/Field";
import { CodeEditor } from "./CodeEditor";
import {
  type Condition,
  comparisonsOf,
  conditionIn,
  expressionOf,
  isComparable,
  nameOf,
  takesValue,
} from "./conditions";
import type { Fact } from "./queries";

/** What an expression can read and call. */
export type Vocabulary = { facts: Fact[]; tools?: Schemas["PipelineOffer"][] | null };

type Props = Vocabulary & { label: string; value: string; onChange: (expression: string) => void };

export const completionsOf = ({ facts, tools }: Vocabulary) => [
  ...facts.map(({ expression, type }) => ({ label: expression, detail: type })),
  ...(tools ?? []).map(({ name, description }) => ({
    label: name,
    apply: name.replace(/\(.*/, "("),
    info: description,
  })),
];

export function ExpressionInput({ label, value, onChange, ...vocabulary }: Props) {
  return <CodeEditor language="expression" {...{ label, value, onChange }} completions={completionsOf(vocabulary)} />;
}

/** Edits a condition with three controls (fact, comparison and value), and shows it below them as an expression. */
export function ConditionBuilder(props: Props) {
  const { value, facts, onChange } = props;
  const condition = conditionIn(value, facts);
  const write = (next: Condition) => onChange(expressionOf(next));
  const comparable = facts.filter(isComparable);
  // Most rules read a step's facts, so those are listed first, and the engine's own facts last.
  const sources = [...new Set(comparable.map(({ step }) => step))].toSorted((a, b) => Number(!a) - Number(!b));

  function choose(expression: string) {
    const fact = facts.find((fact) => fact.expression === expression) as Fact;
    const kept = condition?.fact.type === "number" && fact.type === "number" && condition;
    write({ comparison: Object.keys(comparisonsOf(fact))[0] ?? "", value: fact.choices?.[0] ?? "", ...kept, fact });
  }

  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex gap-1.5">
        <Select
          aria-label="Fact"
          className="flex-[3]"
          value={condition?.fact.expression ?? ""}
          onChange={(event) => choose(event.target.value)}
        >
          {!condition && <option value="">{value ? "The expression below" : "Choose a fact…"}</option>}
          {sources.map((source) => (
            <optgroup key={source ?? ""} label={words(source ?? "general")}>
              {comparable
                .filter(({ step }) => step === source)
                .map((fact) => (
                  <option key={fact.expression} value={fact.expression}>
                    {nameOf(fact)}
                  </option>
                ))}
            </optgroup>
          ))}
        </Select>
        {condition && (
          <Select
            aria-label="Comparison"
            className="flex-[2]"
            value={condition.comparison}
            onChange={(event) => write({ ...condition, comparison: event.target.value })}
          >
            {Object.entries(comparisonsOf(condition.fact)).map(([comparison, said]) => (
              <option key={comparison} value={comparison}>
                {said}
              </option>
            ))}
          </Select>
        )}
        {condition && takesValue(condition.comparison) && (
          <ValueInput condition={condition} onChange={(value) => write({ ...condition, value })} />
        )}
      </div>
      <ExpressionInput {...props} />
    </div>
  );
}

function ValueInput({
  condition: { fact, value },
  onChange,
}: {
  condition: Condition;
  onChange: (value: string) => void;
}) {
  if (fact.choices) {
    return (
      <Select aria-label="Value" className="flex-[2]" value={value} onChange={(event) => onChange(event.target.value)}>
        {[...new Set([...fact.choices, value])].map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </Select>
    );
  }
  const type = fact.type === "number" ? "number" : "text";
  return (
    <Input
      aria-label="Value"
      type={type}
      step="any"
      className="flex-[1.5]"
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
