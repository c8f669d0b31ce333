import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { api, ask, type Schemas } from "@/api/client";
import { byId } from "@/api/runs";
import { cost, plural } from "@/components/format";
import { ModelSelect } from "@/components/ModelSelect";
import { Button } from "@/components/ui/Button";
import { Checkbox, Field, Input, Select, Textarea, textIn } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { Section } from "@/components/ui/Page";
import { Empty } from "@/components/ui/States";
import { differenceOf, range, signed } from "./amounts";
import { AmountFigures } from "./Estimate";
import { type Comparison, type Experiment, finished, resume } from "./queries";
import { Noted, Table } from "./Table";

type Own = Schemas["ExperimentMeasure"];

const kinds: Record<Own["kind"], { label: string; field: string; hint: string }> = {
  expression: {
    label: "An expression over each run",
    field: "Expression",
    hint: "Such as len(result.actions). It reads result, persona, each step by its name, and run.audit, run.usage and run.labels.",
  },
  judge: {
    label: "A judge: a model with a rubric",
    field: "Rubric",
    hint: "What makes one plan better. The judge sees each plan beside the baseline's, blind and in both orders: +1 is better, −1 worse.",
  },
  rule: {
    label: "A rule for skipping, to try",
    field: "Skip if",
    hint: "Such as persona_profiler.age < 30. It appears under Rules, and needs no call.",
  },
};

export function OwnMeasures({ comparison }: { comparison: Comparison }) {
  const { experiment, contrasts, judge_billed } = comparison;
  const [adding, setAdding] = useState(false);
  const ready = experiment.status !== "running" && finished(experiment) === experiment.progress.total;
  const add = (
    <Button icon={Plus} disabled={!ready} onClick={() => setAdding(true)}>
      Add a measure
    </Button>
  );
  const rows = (experiment.measures ?? []).map((own) => ({
    key: own.name,
    name: <Noted note={own.expression || `${own.model}: ${own.rubric}`}>{own.name}</Noted>,
    cells: contrasts.map(({ pipeline, among }) => {
      const d = differenceOf(comparison, pipeline, own.name, among);
      const notes = [d?.ci_low != null && range(d.ci_low, d.ci_high, "number"), d?.unknown && `${d.unknown} unknown`];
      return own.kind === "rule" ? (
        "see Rules"
      ) : (
        <Noted key={pipeline} note={notes.filter(Boolean).join("; ")}>
          {signed(d?.mean, "number")}
        </Noted>
      );
    }),
  }));
  return (
    <>
      {rows.length === 0 ? (
        <Empty title="Measure what the audit does not" action={add}>
          Write an expression over each run, or give a model a rubric to judge the plans by.
          {!ready && " You can add one when the runs have ended."}
        </Empty>
      ) : (
        <Section
          title="Your measures"
          lead={`Each pipeline minus ${comparison.baseline}, with its 95% interval.`}
          actions={add}
        >
          <Table
            label="Your measures' differences"
            columns={["Measure", ...contrasts.map(({ pipeline }) => pipeline)]}
            rows={rows}
          />
          {judge_billed.calls > 0 && (
            <p className="text-muted">
              Judges took {plural(judge_billed.calls, "call")}, apart from the runs. Cost: {cost(judge_billed.cost_usd)}
              .
            </p>
          )}
        </Section>
      )}
      {adding && (
        <AddMeasure experiment={experiment} canTryRules={!!comparison.thresholds} onClose={() => setAdding(false)} />
      )}
    </>
  );
}

type AddProps = { experiment: Experiment; canTryRules: boolean; onClose: () => void };

function AddMeasure({ experiment: { id, arms }, canTryRules, onClose }: AddProps) {
  const [kind, setKind] = useState<Own["kind"]>("expression");
  const [model, setModel] = useState(arms[0]?.model ?? "");
  const judging = kind === "judge";
  const add = useMutation({ mutationFn: (own: Own) => resume(id, { measures: [own] }), onSuccess: onClose });
  const estimate = useMutation({
    mutationFn: (own: Own) =>
      ask(api.POST("/api/experiments/{id}/estimate", { ...byId(id), body: { measures: [own] } })),
  });
  const submit = (form: FormData) => {
    const [name, text] = [textIn(form, "name"), textIn(form, "text")];
    if (!judging) add.mutate({ name, kind, expression: text, lower_is_better: form.has("lower") });
    else (estimate.data ? add : estimate).mutate({ name, kind, rubric: text, model });
  };
  return (
    <FormDialog
      title="Add a measure"
      lead="It is taken of every run, and stays with the experiment."
      onClose={onClose}
      verb={judging && !estimate.data ? "Estimate the cost" : "Add"}
      work={{ error: estimate.error ?? add.error, isPending: add.isPending || estimate.isPending }}
      onSubmit={submit}
      onChange={() => estimate.reset()}
      className="flex flex-col gap-4"
    >
      <Field label="Kind">
        <Select value={kind} onChange={({ target }) => setKind(target.value as Own["kind"])}>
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
        <Textarea name="text" required rows={3} spellCheck={judging} className={judging ? "" : "font-mono text-xs"} />
      </Field>
      {kind === "expression" && <Checkbox name="lower">Lower is better</Checkbox>}
      {judging && (
        <Field label="Model">
          <ModelSelect value={model} onChange={setModel} />
        </Field>
      )}
      {estimate.data && (
        <div role="status">
          <AmountFigures amount={estimate.data.judges} />
          <p className="mt-2 text-xs text-muted">Equal plans are not judged, so it may take fewer calls.</p>
        </div>
      )}
    </FormDialog>
  );
}
