import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/Button";
import { Input } from "@/components/ui/Field";
import { isRecord } from "@/components/ui/Value";
import { ConditionBuilder, type Vocabulary } from "./ConditionBuilder";
import { asksOtherwise, type Rule, reasonFor, sentenceFor } from "./reasons";
import { listOf, rulesIn } from "./steps";

type Props = Vocabulary & {
  noun: "rule" | "check";
  value: unknown;
  onChange: (rules: unknown[] | undefined) => void;
  /** What to show under a rule. */
  effectOf?: (index: number) => ReactNode;
};

/** The edit of one condition so far. Its reason is worked out from where it began, since half a number says nothing. */
type Edit = { index: number; from: Rule; to: Rule };

/** Edits a list of conditions: a step's `skip_if` rules or its `must` checks. */
export function RuleList({ noun, value, onChange, effectOf, ...vocabulary }: Props) {
  const key = noun === "rule" ? "when" : "check";
  const [written, rules] = [listOf(value), rulesIn(value, key)];
  const [added, setAdded] = useState<number>();
  const [edit, setEdit] = useState<Edit>();
  const isEdited = (i: number) =>
    edit?.index === i && edit.to.when === rules[i]?.when && edit.to.reason === rules[i].reason;
  const write = (i: number, when: string, reason: string) =>
    onChange(written.with(i, reason || isRecord(written[i]) ? { [key]: when, reason: reason || undefined } : when));

  function changeCondition(index: number, when: string) {
    const from = edit && isEdited(index) ? edit.from : (rules[index] as Rule);
    const reason = reasonFor(from, when, vocabulary.facts);
    setEdit({ index, from, to: { when, reason } });
    write(index, when, reason);
  }
  /** Returns a sentence to offer in place of the user's own reason, once the rule asks something else. */
  function newReasonFor(index: number) {
    if (!edit || !isEdited(index) || !edit.to.reason || !asksOtherwise(edit.from.when, edit.to.when)) return "";
    const sentence = sentenceFor(edit.to.when, vocabulary.facts);
    return sentence === edit.to.reason ? "" : sentence;
  }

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
            onChange={(next) => changeCondition(i, next)}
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
          {newReasonFor(i) && (
            <p className="text-xs text-warn">
              The rule has changed, and runs still record this reason.{" "}
              <button type="button" className="link" onClick={() => write(i, when, newReasonFor(i))}>
                Use “{newReasonFor(i)}”
              </button>
            </p>
          )}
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
