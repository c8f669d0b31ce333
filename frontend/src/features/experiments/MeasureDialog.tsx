import { useMutation } from "@tanstack/react-query";
import { api, ask } from "@/api/client";
import { byId } from "@/api/runs";
import { useDraft } from "@/components/ui/draft";
import { Checkbox } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { AmountFigures } from "./Estimate";
import { asksModel, firstModel, type MeasureChoice, MeasureFields, measureIn, type OwnMeasure } from "./MeasureFields";
import { type Experiment, resume } from "./queries";
import { useChoose } from "./useChoose";

/** The measure to edit, or the kind of measure to start a new one with. */
export type MeasureTask = { edited?: OwnMeasure; kind: OwnMeasure["kind"] };

type Props = MeasureTask & { experiment: Experiment; kinds: OwnMeasure["kind"][]; onClose: () => void };

/** Adds a measure to an experiment that has run, or edits one. One that asks a model is estimated first. */
export function MeasureDialog({ experiment, edited, kind, kinds, onClose }: Props) {
  const { id, arms, imported } = experiment;
  const model = edited?.model ?? firstModel(imported ? undefined : arms[0]?.model);
  const draft = `measure/${id}/${kind}:${edited?.name ?? ""}`;
  const [choice, setChoice] = useDraft<MeasureChoice>(`${draft}/choice`, { kind, model });
  const choose = useChoose();
  const changeIn = (form: FormData) => ({
    measures: [measureIn(form, choice)],
    remove_measures: edited && [edited.name],
  });
  const save = useMutation({
    mutationFn: async (form: FormData) => {
      const change = changeIn(form);
      const quality = form.has("quality") ? change.measures[0]?.name : undefined;
      await resume(id, { ...change, quality });
      if (quality) await choose({ quality: undefined }); // so that the page follows the stored choice
    },
    onSuccess: onClose,
  });
  const estimate = useMutation({
    mutationFn: (form: FormData) =>
      ask(api.POST("/api/experiments/{id}/estimate", { ...byId(id), body: changeIn(form) })),
  });
  const needsEstimate = asksModel(choice.kind) && !estimate.data;
  return (
    <FormDialog
      title={edited ? `Edit ${edited.name}` : "Add a measure"}
      lead={
        edited
          ? "It is taken anew of every run, and the comparison will say that it was changed afterwards."
          : "It is taken of every run, and stays with the experiment."
      }
      onClose={onClose}
      verb={needsEstimate ? "Estimate the cost" : edited ? "Save" : "Add"}
      work={{ error: estimate.error ?? save.error, isPending: save.isPending || estimate.isPending }}
      draft={draft}
      onSubmit={(form) => (needsEstimate ? estimate.mutateAsync(form).then(() => false) : save.mutateAsync(form))}
      onChange={() => estimate.reset()}
      className="flex flex-col gap-4"
    >
      <MeasureFields choice={choice} onChange={setChoice} kinds={kinds} edited={edited} />
      {choice.kind !== "rule" && choice.kind !== "reading" && (
        <Checkbox name="quality">Make the headline and “no worse” about it</Checkbox>
      )}
      {estimate.data && (
        <div role="status">
          <AmountFigures amount={estimate.data.judges} />
          <p className="mt-2 text-xs text-muted">Equal results need no call of their own, so it may take fewer.</p>
        </div>
      )}
    </FormDialog>
  );
}
