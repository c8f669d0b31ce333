import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { byId } from "@/api/runs";
import { amount, cost, plural, range, signed, unknownAttempts } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Checkbox } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { Section } from "@/components/ui/Page";
import { Empty } from "@/components/ui/States";
import { AmountFigures } from "./Estimate";
import {
  definitionOf,
  type MeasureChoice,
  MeasureFields,
  measureIn,
  type OwnMeasure,
  RangeFields,
  rangeIn,
} from "./MeasureFields";
import { differenceOf, measureOf } from "./measures";
import { type Comparison, type Experiment, finished, resume } from "./queries";
import { Noted, Table } from "./Table";
import { useChoose } from "./useChoose";

export function OwnMeasures({ comparison }: { comparison: Comparison }) {
  const { experiment, contrasts, judge_billed } = comparison;
  const [adding, setAdding] = useState(false);
  const [ranging, setRanging] = useState<OwnMeasure>();
  const ready = experiment.status !== "running" && finished(experiment) === experiment.progress.total;
  const add = (
    <Button icon={Plus} disabled={!ready} onClick={() => setAdding(true)}>
      Add a measure
    </Button>
  );
  const rangeCell = (own: OwnMeasure) => {
    const { range: bounds, unit } = measureOf(comparison, own.name);
    if (unit === "share") return "yes or no";
    const words = bounds ? `${amount(bounds.low, unit)} to ${amount(bounds.high, unit)}` : "Give a range";
    if (own.kind !== "expression") return bounds && words;
    return (
      <Button key="range" look="quiet" disabled={!ready} onClick={() => setRanging(own)}>
        {words}
      </Button>
    );
  };
  const rows = (experiment.measures ?? []).map((own) => ({
    key: own.name,
    name: <Noted note={definitionOf(own)}>{own.name}</Noted>,
    cells: [
      rangeCell(own),
      ...contrasts.map(({ pipeline, among }) => {
        const { unit } = measureOf(comparison, own.name);
        const d = differenceOf(comparison, pipeline, own.name, among);
        const notes = [d?.ci_low != null && range(d.ci_low, d.ci_high, unit), d?.unknown && `${d.unknown} unknown`];
        return own.kind === "rule" ? (
          "see Rules"
        ) : (
          <Noted key={pipeline} note={notes.filter(Boolean).join("; ")}>
            {signed(d?.mean, unit)}
          </Noted>
        );
      }),
    ],
  }));
  return (
    <>
      {rows.length === 0 ? (
        <Empty title="Measure what matters to you" action={add}>
          Write an expression over each run, or give a model a rubric to judge the results by.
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
            columns={["Measure", "Range", ...contrasts.map(({ pipeline }) => pipeline)]}
            rows={rows}
          />
          {judge_billed.calls > 0 && (
            <p className="text-muted">
              Judges took {plural(judge_billed.calls, "call")}, apart from the runs. Cost:{" "}
              {[cost(judge_billed.cost_usd), unknownAttempts(comparison.judge_unknown_attempts)].join(" ").trim()}.
            </p>
          )}
        </Section>
      )}
      {ranging && <SetRange id={experiment.id} own={ranging} onClose={() => setRanging(undefined)} />}
      {adding && (
        <AddMeasure experiment={experiment} canTryRules={!!comparison.thresholds} onClose={() => setAdding(false)} />
      )}
    </>
  );
}

type AddProps = { experiment: Experiment; canTryRules: boolean; onClose: () => void };

function AddMeasure({ experiment: { id, arms }, canTryRules, onClose }: AddProps) {
  const [choice, setChoice] = useState<MeasureChoice>({ kind: "expression", model: arms[0]?.model ?? "" });
  const choose = useChoose();
  const add = useMutation({
    mutationFn: async (form: FormData) => {
      const own = measureIn(form, choice);
      const quality = form.has("quality") ? own.name : undefined;
      await resume(id, { measures: [own], quality });
      if (quality) await choose({ quality: undefined }); // so that the page follows the stored choice
    },
    onSuccess: onClose,
  });
  const estimate = useMutation({
    mutationFn: (form: FormData) =>
      ask(api.POST("/api/experiments/{id}/estimate", { ...byId(id), body: { measures: [measureIn(form, choice)] } })),
  });
  const needsEstimate = choice.kind === "judge" && !estimate.data;
  return (
    <FormDialog
      title="Add a measure"
      lead="It is taken of every run, and stays with the experiment."
      onClose={onClose}
      verb={needsEstimate ? "Estimate the cost" : "Add"}
      work={{ error: estimate.error ?? add.error, isPending: add.isPending || estimate.isPending }}
      onSubmit={(form) => (needsEstimate ? estimate : add).mutate(form)}
      onChange={() => estimate.reset()}
      className="flex flex-col gap-4"
    >
      <MeasureFields choice={choice} onChange={setChoice} canTryRules={canTryRules} />
      {choice.kind !== "rule" && <Checkbox name="quality">Make the headline and “no worse” about it</Checkbox>}
      {estimate.data && (
        <div role="status">
          <AmountFigures amount={estimate.data.judges} />
          <p className="mt-2 text-xs text-muted">Equal results are not judged, so it may take fewer calls.</p>
        </div>
      )}
    </FormDialog>
  );
}

function SetRange({ id, own, onClose }: { id: string; own: OwnMeasure; onClose: () => void }) {
  const saving = useMutation({
    mutationFn: async (form: FormData) => {
      const given = rangeIn(form);
      if (given) await resume(id, { ranges: { [own.name]: given } });
    },
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`The range of ${own.name}`}
      lead="Give the least and the most that it could be for any run, and not just what these runs had."
      onClose={onClose}
      verb="Save"
      work={saving}
      onSubmit={saving.mutate}
    >
      <RangeFields range={own.range} required />
    </FormDialog>
  );
}
