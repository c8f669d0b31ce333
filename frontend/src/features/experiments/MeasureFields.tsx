import type { Schemas } from "@/api/client";
import { ModelSelect } from "@/components/ModelSelect";
import { Checkbox, Field, Input, numberIn, Select, Textarea, textIn } from "@/components/ui/Field";

export type OwnMeasure = Schemas["ExperimentMeasure"];
type Range = Schemas["MeasureRange"];

/** The kinds that a user defines in words. The others are only turned on. */
type DefinedKind = Exclude<OwnMeasure["kind"], "checklist" | "reading">;

const kinds: Record<DefinedKind, { label: string; field: string; hint: string }> = {
  expression: {
    label: "An expression over each run",
    field: "Expression",
    hint: "Such as result.topic == run.labels.gold_topic. It reads result, persona, each step by its name, run.usage and run.labels.",
  },
  judge: {
    label: "A judge: a model with a rubric",
    field: "Rubric",
    hint: "What makes one result better. The judge sees each result beside the baseline's, blind and in both orders: +1 is better, −1 worse.",
  },
  rule: {
    label: "A rule for skipping, to try",
    field: "Skip if",
    hint: "Such as len(persona) < 200. It appears under Rules, and needs no call.",
  },
};

/** The choices that decide which fields the form has. */
export type MeasureChoice = { kind: DefinedKind; model: string };

type Props = { choice: MeasureChoice; onChange: (choice: MeasureChoice) => void; canTryRules: boolean };

/** The fields that define a measure. `measureIn` reads them from their form. */
export function MeasureFields({ choice, onChange, canTryRules }: Props) {
  const { kind, model } = choice;
  const judging = kind === "judge";
  return (
    <>
      <Field label="Kind">
        <Select value={kind} onChange={({ target }) => onChange({ model, kind: target.value as DefinedKind })}>
          {Object.entries(kinds).map(
            ([value, { label }]) =>
              (value !== "rule" || canTryRules) && (
                <option key={value} value={value}>
                  {label}
                </option>
              ),
          )}
        </Select>
      </Field>
      <Field label="Name">
        <Input name="name" required maxLength={40} />
      </Field>
      <Field label={kinds[kind].field} hint={kinds[kind].hint}>
        <Textarea name="text" required rows={2} spellCheck={judging} className={judging ? "" : "font-mono text-xs"} />
      </Field>
      {kind === "expression" && (
        <>
          <RangeFields />
          <Checkbox name="lower">Lower is better</Checkbox>
        </>
      )}
      {judging && (
        <Field label="Model">
          <ModelSelect value={model} onChange={(model) => onChange({ kind, model })} />
        </Field>
      )}
    </>
  );
}

export function RangeFields({ range, required }: { range?: Range; required?: boolean }) {
  return (
    <div>
      <div className="grid grid-cols-2 gap-4">
        <Field label="Least value">
          <Input name="low" type="number" step="any" required={required} defaultValue={range?.low} />
        </Field>
        <Field label="Greatest value">
          <Input name="high" type="number" step="any" required={required} defaultValue={range?.high} />
        </Field>
      </div>
      <p className="mt-1.5 text-xs text-muted">The test of “no worse” needs this range. A yes or no needs none.</p>
    </div>
  );
}

/** Returns the range in a form, or undefined if it was left empty. It throws if only one end is given. */
export function rangeIn(form: FormData): Range | undefined {
  const [low, high] = [numberIn(form, "low"), numberIn(form, "high")];
  if (low === undefined && high === undefined) return undefined;
  if (low === undefined || high === undefined) throw new Error("Give both ends of the range, or neither.");
  return { low, high };
}

export function measureIn(form: FormData, { kind, model }: MeasureChoice): OwnMeasure {
  const [name, text] = [textIn(form, "name"), textIn(form, "text")];
  if (kind === "judge") return { name, kind, rubric: text, model };
  return { name, kind, expression: text, lower_is_better: form.has("lower"), range: rangeIn(form) };
}

/** Says what a measure computes, in one line. */
export const definitionOf = (own: OwnMeasure) => own.expression || `${own.model}: ${own.rubric}`;
