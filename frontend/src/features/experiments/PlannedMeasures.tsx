import { useMutation } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/Button";
import { useDraft } from "@/components/ui/draft";
import { Checkbox, Field, Input, Select } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { Section } from "@/components/ui/Page";
import {
  definitionOf,
  firstModel,
  isSwitch,
  JudgeModel,
  type MeasureChoice,
  MeasureFields,
  measureIn,
  measureKinds,
  type OwnMeasure,
} from "./MeasureFields";
import { MeasureOptions } from "./MeasureOptions";
import type { Measure } from "./queries";

/** What a new experiment fixes about quality before it runs. An empty text leaves the choice to the default. */
export type QualityPlan = { measures: OwnMeasure[]; quality: string; margin: string };

type Props = {
  plan: QualityPlan;
  onChange: (plan: QualityPlan) => void;
  /** The id of the form that starts the experiment, which checks the margin. */
  formId: string;
  /** The judge's model, until the user picks another. */
  model: string;
  /** Some pipeline gives a result that has no built-in score. */
  unscored: boolean;
  /** The measures of quality that the experiment would have. */
  qualities: Measure[];
  isTuning: boolean;
  /** Rejects if the experiment could not have these measures. */
  check: (measures: OwnMeasure[]) => Promise<unknown>;
};

export function PlannedMeasures({ plan, onChange, formId, model, unscored, qualities, isTuning, check }: Props) {
  const [adding, setAdding] = useState(false);
  const { measures, quality, margin } = plan;
  const defined = measures.filter(({ kind }) => !isSwitch(kind));
  const builtIn = qualities.filter(({ name, range }) => range && !measures.some((own) => own.name === name));
  const switched = measures.filter(({ kind }) => isSwitch(kind));
  const isOn = (kind: string) => switched.some((own) => own.kind === kind);
  // A margin is in the units of one measure, so it is emptied whenever the measure of quality may change.
  const choose = (chosen: Partial<QualityPlan>) => onChange({ ...plan, margin: "", ...chosen });
  const remove = (name: string) => {
    const rest = measures.filter((own) => own.name !== name);
    if (quality === name || quality === "") choose({ measures: rest, quality: "" });
    else onChange({ ...plan, measures: rest });
  };
  const add = (own: OwnMeasure) => {
    if (defined.length === 0 && quality === "") choose({ measures: [...measures, own], quality: own.name });
    else onChange({ ...plan, measures: [...measures, own] });
  };
  const turnOn = (kind: OwnMeasure["kind"]) =>
    onChange({ ...plan, measures: [...measures, { name: kind, kind, model: switched[0]?.model }] });
  const setModel = (model: string) =>
    onChange({ ...plan, measures: measures.map((own) => (isSwitch(own.kind) ? { ...own, model } : own)) });
  const box = (kind: OwnMeasure["kind"]) => (
    <Checkbox checked={isOn(kind)} onChange={({ target }) => (target.checked ? turnOn(kind) : remove(kind))}>
      {measureKinds[kind].label}
      <span className="block text-xs text-muted">{measureKinds[kind].hint}</span>
    </Checkbox>
  );
  return (
    <Section
      title="Quality"
      lead="Choose it now. A measure or a margin that is chosen after the runs proves less."
      actions={
        <Button icon={Plus} onClick={() => setAdding(true)}>
          Add a measure
        </Button>
      }
    >
      {box("checklist")}
      {(unscored || isOn("reading")) && box("reading")}
      {switched.length > 0 && <JudgeModel label="Measured by" value={switched[0]?.model ?? ""} onChange={setModel} />}
      {defined.map((own) => (
        <div key={own.name} className="flex items-center gap-3">
          <span className="font-medium">{own.name}</span>
          <code className="min-w-0 grow truncate text-muted">{definitionOf(own)}</code>
          <Button look="quiet" icon={X} aria-label={`Remove ${own.name}`} onClick={() => remove(own.name)} />
        </div>
      ))}
      <div className="grid gap-4 sm:grid-cols-2">
        <Field
          label="Quality is"
          hint={isTuning ? "The rule is proved by it." : "The headline and “no worse” are about it."}
        >
          <Select value={quality} onChange={({ target }) => choose({ quality: target.value })}>
            <option value="">The built-in score, if there is one</option>
            <MeasureOptions measures={builtIn} />
            {quality !== "" && ![...builtIn, ...measures].some(({ name }) => name === quality) && (
              <option>{quality}</option>
            )}
            {measures
              .filter(({ kind }) => kind !== "reading")
              .map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
          </Select>
        </Field>
        <Field
          label="Margin, in that measure's units"
          hint={
            isTuning
              ? "The mean loss over all personas that a rule may have."
              : "A smaller mean loss counts as no worse."
          }
        >
          <Input
            type="number"
            form={formId}
            min={1e-9}
            step="any"
            placeholder="A twentieth of its range"
            value={margin}
            onChange={({ target }) => onChange({ ...plan, margin: target.value })}
          />
        </Field>
      </div>
      {adding && (
        <PlanMeasure
          model={firstModel(model)}
          check={(own) => check([...measures, own])}
          onAdd={add}
          onClose={() => setAdding(false)}
        />
      )}
    </Section>
  );
}

type DialogProps = {
  model: string;
  check: (own: OwnMeasure) => Promise<unknown>;
  onAdd: (own: OwnMeasure) => void;
  onClose: () => void;
};

function PlanMeasure({ model, check, onAdd, onClose }: DialogProps) {
  const [choice, setChoice] = useDraft<MeasureChoice>("planned measure/choice", { kind: "expression", model });
  const adding = useMutation({
    mutationFn: async (form: FormData) => {
      const own = measureIn(form, choice);
      await check(own);
      onAdd(own);
    },
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title="Add a measure"
      lead="It is checked against the pipelines and the personas' labels now, before anything runs."
      onClose={onClose}
      verb="Add"
      work={adding}
      draft="planned measure"
      onSubmit={adding.mutateAsync}
      className="flex flex-col gap-4"
    >
      <MeasureFields choice={choice} onChange={setChoice} kinds={["expression", "judge"]} />
    </FormDialog>
  );
}
