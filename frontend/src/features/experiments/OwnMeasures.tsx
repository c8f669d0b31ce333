import { useMutation } from "@tanstack/react-query";
import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { amount, cost, plural, range, signed, unknownAttempts } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { FormDialog } from "@/components/ui/FormDialog";
import { Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { Empty } from "@/components/ui/States";
import { MeasureDialog, type MeasureTask } from "./MeasureDialog";
import { definitionOf, type OwnMeasure, RangeFields, rangeIn } from "./MeasureFields";
import { differenceOf, leadingWords, measureOf } from "./measures";
import { type Comparison, finished, resume } from "./queries";
import { Noted, Table } from "./Table";
import { useChoose } from "./useChoose";

export function OwnMeasures({ comparison }: { comparison: Comparison }) {
  const { experiment, contrasts, judge_billed } = comparison;
  const [task, setTask] = useState<MeasureTask>();
  const [removing, setRemoving] = useState<OwnMeasure>();
  const choose = useChoose();
  const [ranging, setRanging] = useState<OwnMeasure>();
  const ready = experiment.status !== "running" && finished(experiment) === experiment.progress.total;
  const kinds = kindsToAdd(comparison);
  const remove = async ({ name }: OwnMeasure) => {
    await choose({ quality: undefined }); // the page must not ask for a measure that is gone
    await resume(experiment.id, { remove_measures: [name] });
  };
  const changeCell = (own: OwnMeasure) => (
    <span key="change" className="inline-flex">
      <Button
        look="quiet"
        icon={Pencil}
        aria-label={`Edit ${own.name}`}
        disabled={experiment.status === "running"}
        onClick={() => setTask({ kind: own.kind, edited: own })}
      />
      <Button
        look="quiet"
        icon={Trash2}
        aria-label={`Remove ${own.name}`}
        disabled={experiment.status === "running"}
        onClick={() => setRemoving(own)}
      />
    </span>
  );
  const read = (
    <Button disabled={!ready} onClick={() => setTask({ kind: "reading" })}>
      Read them…
    </Button>
  );
  const add = (
    <Button icon={Plus} disabled={!ready} onClick={() => setTask({ kind: "expression" })}>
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
      ...contrasts.map((contrast) => {
        const { pipeline, among } = contrast;
        const { unit } = measureOf(comparison, own.name);
        const d = differenceOf(comparison, pipeline, own.name, among);
        const notes = [
          d?.ci_low != null && range(d.ci_low, d.ci_high, unit),
          leadingWords(contrast, d?.personas ?? 0),
          d?.unknown && `${d.unknown} unknown`,
        ];
        if (own.kind === "rule") return "see Rules";
        if (own.kind === "reading") return "see Differences";
        return (
          <Noted key={pipeline} note={notes.filter(Boolean).join("; ")}>
            {signed(d?.mean, unit)}
          </Noted>
        );
      }),
      changeCell(own),
    ],
  }));
  return (
    <div className="flex flex-col gap-6">
      {rows.length === 0 ? (
        <Empty title="Measure what matters to you" action={add}>
          Write an expression over each run, or have a model judge the results, by your rubric or by a checklist for
          each persona.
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
            columns={["Measure", "Range", ...contrasts.map(({ pipeline }) => pipeline), "Change"]}
            rows={rows}
          />
          {!!judge_billed.calls && (
            <p className="text-muted">
              Judges took {plural(judge_billed.calls, "call")}, apart from the runs. Cost:{" "}
              {[cost(judge_billed.cost_usd), unknownAttempts(comparison.judge_unknown_attempts)].join(" ").trim()}.
            </p>
          )}
        </Section>
      )}
      {kinds.includes("reading") && (
        <Notice title="Some results have no built-in score" actions={read}>
          If they are financial plans in free text, a model can read them into the typed form, which has scores.
        </Notice>
      )}
      {ranging && <SetRange id={experiment.id} own={ranging} onClose={() => setRanging(undefined)} />}
      {task && <MeasureDialog experiment={experiment} kinds={kinds} {...task} onClose={() => setTask(undefined)} />}
      {removing && (
        <Confirm
          title={`Remove ${removing.name}?`}
          verb="Remove"
          action={() => remove(removing)}
          onClose={() => setRemoving(undefined)}
        >
          Its values are erased, and the comparison will say that it was removed. Calls that it made stay on the bill.
          {finished(experiment) < experiment.progress.total && " The experiment's runs then go on."}
        </Confirm>
      )}
    </div>
  );
}

/** The checklist and the reading are offered once, and the reading only if some result has no score. */
function kindsToAdd({ experiment, pipelines, thresholds }: Comparison): OwnMeasure["kind"][] {
  const lacks = (kind: string) => !experiment.measures?.some((own) => own.kind === kind);
  const unscored = pipelines.some(({ runs, groups }) => runs.succeeded > 0 && !groups[0]?.measures.audit_score?.n);
  const offered = {
    expression: true,
    judge: true,
    checklist: lacks("checklist"),
    reading: unscored && lacks("reading"),
    rule: !!thresholds,
  };
  return (Object.keys(offered) as OwnMeasure["kind"][]).filter((kind) => offered[kind]);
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
      draft={`range/${id}/${own.name}`}
      onSubmit={saving.mutateAsync}
    >
      <RangeFields range={own.range} required />
    </FormDialog>
  );
}
