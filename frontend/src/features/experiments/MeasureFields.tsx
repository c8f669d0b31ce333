import type { Schemas } from "@/api/client";
import { builtin } from "@/api/connections";
import { ModelSelect } from "@/components/ModelSelect";
import { Checkbox, Field, Input, numberIn, Select, Textarea, textIn } from "@/components/ui/Field";

export type OwnMeasure = Schemas["ExperimentMeasure"];
type Range = Schemas["MeasureRange"];

type Kind = OwnMeasure["kind"];

/** A kind without a field is only turned on, and is named after itself. */
export const measureKinds: Record<Kind, { label: string; field?: string; hint: string }> = {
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
  checklist: {
    label: "A checklist for each persona",
    hint: "A model writes it from the persona alone, unless she has a label named checklist. A blind judge marks each result by it, from 0 to 100.",
  },
  reading: {
    label: "Read plans in free text, to score them",
    hint: "For results that are financial plans. A model reads each into the typed form, with quotes that code checks, and the built-in scores are about that.",
  },
  rule: {
    label: "A rule for skipping, to try",
    field: "Skip if",
    hint: "Such as len(persona) < 200. It appears under Rules, and needs no call.",
  },
};

export const isSwitch = (kind: Kind) => !measureKinds[kind].field;

export const asksModel = (kind: Kind) => kind === "judge" || isSwitch(kind);

/** The model that a judge starts with. An empty one leaves the choice to the server. */
export const firstModel = (baselines: string | undefined) => (baselines === builtin ? "" : (baselines ?? ""));

/** The choices that decide which fields the form has. */
export type MeasureChoice = { kind: Kind; model: string };

type Props = {
  choice: MeasureChoice;
  onChange: (choice: MeasureChoice) => void;
  /** The kinds to choose from. A measure that is edited keeps its kind and its name. */
  kinds: Kind[];
  edited?: OwnMeasure;
};

/** The fields that define a measure. `measureIn` reads them from their form. */
export function MeasureFields({ choice, onChange, kinds, edited }: Props) {
  const { kind, model } = choice;
  const { field, hint } = measureKinds[kind];
  const judging = kind === "judge";
  return (
    <>
      {!edited && (
        <Field label="Kind" hint={field ? undefined : hint}>
          <Select value={kind} onChange={({ target }) => onChange({ model, kind: target.value as Kind })}>
            {kinds.map((value) => (
              <option key={value} value={value}>
                {measureKinds[value].label}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {field && (
        <>
          {edited ? (
            <input type="hidden" name="name" value={edited.name} />
          ) : (
            <Field label="Name">
              <Input name="name" required maxLength={40} />
            </Field>
          )}
          <Field label={field} hint={hint}>
            <Textarea
              name="text"
              required
              rows={2}
              defaultValue={edited?.expression || edited?.rubric}
              spellCheck={judging}
              className={judging ? "" : "font-mono text-xs"}
            />
          </Field>
        </>
      )}
      {kind === "expression" && (
        <>
          <RangeFields range={edited?.range} />
          <Checkbox name="lower" defaultChecked={edited?.lower_is_better}>
            Lower is better
          </Checkbox>
        </>
      )}
      {asksModel(kind) && <JudgeModel label="Model" value={model} onChange={(model) => onChange({ kind, model })} />}
    </>
  );
}

type ModelProps = { label: string; value: string; onChange: (model: string) => void };

/** Picks a model that measures. The built-in planner cannot, so it is not offered. */
export function JudgeModel({ label, value, onChange }: ModelProps) {
  return (
    <Field label={label}>
      <ModelSelect value={value} onChange={onChange}>
        <option value="">The baseline's model, or else your default</option>
      </ModelSelect>
    </Field>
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
  if (isSwitch(kind)) return { name: kind, kind, model };
  const [name, text] = [textIn(form, "name"), textIn(form, "text")];
  if (kind === "judge") return { name, kind, rubric: text, model };
  return { name, kind, expression: text, lower_is_better: form.has("lower"), range: rangeIn(form) };
}

/** Says what a measure computes, in one line. */
export function definitionOf({ kind, model, expression, rubric }: OwnMeasure) {
  if (kind === "checklist") return `${model} marks each result by its persona's checklist`;
  if (kind === "reading") return `${model} reads free text into a plan`;
  return expression || [model, rubric].filter(Boolean).join(": ");
}
