import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/Button";
import { Input } from "@/components/ui/Field";
import { isRecord } from "@/components/ui/Value";
import { ConditionBuilder, type Vocabulary } from "./ConditionBuilder";
import { conditionIn, sentenceOf } from "./conditions";
import { listOf, rulesIn } from "./steps";

type Props = Vocabulary & {
  noun: "rule" | "check";
  value: unknown;
  onChange: (rules: unknown[] | undefined) => void;
  /** What to show under a rule. */
  effectOf?: (index: number) => ReactNode;
};

/** Edits a list of conditions: a step's `skip_if` rules or its `must` checks. */
export function RuleList({ noun, value, onChange, effectOf, ...vocabulary }: Props) {
  const key = noun === "rule" ? "when" : "check";
  const [written, rules] = [listOf(value), rulesIn(value, key)];
  const [added, setAdded] = useState<number>();
  const sentenceFor = (when: string) => {
    const condition = conditionIn(when, vocabulary.facts);
    return condition ? sentenceOf(condition) : "";
  };
  const write = (i: number, when: string, reason: string) =>
    onChange(written.with(i, reason || isRecord(written[i]) ? { [key]: when, reason: reason || undefined } : when));

  return (
    <div className="flex flex-col items-start gap-3">
      {rules.map(({ when, reason }, i) => (
        <fieldset
          key={i}
          aria-label={`${noun} ${i + 1}`}
          className="flex w-full flex-col gap-1.5 rounded-lg bg-sunken p-2.5"
          ref={(box) => {
            if (i !== added || !box) return;
            box.querySelector("select")?.focus();
            box.scrollIntoView({ block: "center" });
            setAdded(undefined);
          }}
        >
          <ConditionBuilder
            {...vocabulary}
            label="Expression"
            value={when}
            // A generated reason is updated with its rule. A reason that the user wrote is kept.
            onChange={(next) => write(i, next, reason === sentenceFor(when) ? sentenceFor(next) : reason)}
          />
          <div className="flex gap-1.5">
            <Input
              aria-label="Reason"
              placeholder="The reason that a run records"
              value={reason}
              onChange={(event) => write(i, when, event.target.value)}
            />
            <Button
              look="quiet"
              icon={X}
              aria-label={`Remove ${noun} ${i + 1}`}
              onClick={() => onChange(written.length > 1 ? written.toSpliced(i, 1) : undefined)}
            />
          </div>
          {effectOf?.(i)}
        </fieldset>
      ))}
      <Button
        icon={Plus}
        onClick={() => {
          onChange([...written, { [key]: "" }]);
          setAdded(written.length);
        }}
      >
        Add a {noun}
      </Button>
    </div>
  );
}
