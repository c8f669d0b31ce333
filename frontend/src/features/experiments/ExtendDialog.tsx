import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { pipelinesQuery } from "@/api/app";
import { api, ask } from "@/api/client";
import { setsQuery } from "@/api/personas";
import { byId } from "@/api/runs";
import { plural } from "@/components/format";
import { PipelineOptions } from "@/components/PipelineOptions";
import { ImportPersonas } from "@/components/personas/ImportPersonas";
import { SetSelect } from "@/components/personas/SetSelect";
import { RunModelFields } from "@/components/RunModelFields";
import { Button } from "@/components/ui/Button";
import { useDraft } from "@/components/ui/draft";
import { Field, Input, numberIn, Select } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Loading } from "@/components/ui/States";
import { Estimate } from "./Estimate";
import type { Arm } from "./PipelineRows";
import type { Experiment } from "./queries";
import { type Tier, TierChoice } from "./TierChoice";

export const canExtend = ({ imported, status }: Experiment) => !imported && status !== "running";

type Props = { experiment: Experiment; firstArms?: Arm[]; onClose: () => void };

/** Adds personas, pipelines or repeats to an experiment, after showing what the new runs would cost. */
export function ExtendDialog({ experiment, firstArms = [], onClose }: Props) {
  const { id, budget_usd } = experiment;
  // "Add the control" has a draft of its own, so that an older one does not take the control's place.
  const draft = `extension/${id}/${firstArms.map(({ pipeline }) => pipeline)}`;
  const [set, setSet] = useDraft(`${draft}/set`, "");
  const [arms, setArms] = useDraft(`${draft}/arms`, firstArms);
  const [repeats, setRepeats] = useDraft(`${draft}/repeats`, String(experiment.repeats));
  const [tier, setTier] = useDraft<Tier>(`${draft}/tier`, experiment.tier ?? "standard");

  const pipelines = arms.map((arm) => `${arm.pipeline}@${arm.model}`);
  const body = { set, pipelines, repeats: Number(repeats) || experiment.repeats, tier };
  const size = useQuery(setsQuery).data?.find(({ name }) => name === set)?.count;
  const estimate = useQuery({
    queryKey: ["extension", id, body, size],
    queryFn: () => ask(api.POST("/api/experiments/{id}/extend/estimate", { ...byId(id), body })),
    placeholderData: keepPreviousData,
    meta: { live: false },
    gcTime: 0,
  });
  const extend = useMutation({
    mutationFn: (form: FormData) =>
      ask(
        api.POST("/api/experiments/{id}/extend", {
          ...byId(id),
          body: { ...body, budget_usd: numberIn(form, "budget") },
        }),
      ),
    onSuccess: onClose,
  });
  const added = estimate.data?.runs ? estimate.data : undefined;

  return (
    <FormDialog
      wide
      title="Extend this experiment"
      lead={`It has ${plural(experiment.personas, "persona")}. You pay only for what is new: what it has already is passed over.`}
      verb="Extend"
      work={extend}
      disabled={!added || estimate.isPlaceholderData}
      draft={draft}
      onSubmit={extend.mutateAsync}
      onClose={onClose}
      className="flex flex-col gap-4"
    >
      <div className="flex flex-wrap items-end gap-3">
        <Field label="Add the personas of" className="grow basis-48">
          <SetSelect value={set} onChange={setSet} none="No set" />
        </Field>
        <ImportPersonas onImported={setSet} />
        <Field label="Repeats in all" className="w-28">
          <Input
            type="number"
            min={experiment.repeats}
            max={1000}
            required
            value={repeats}
            onChange={({ target }) => setRepeats(target.value)}
          />
        </Field>
      </div>
      <AddedArms experiment={experiment} arms={arms} onChange={setArms} />
      <div
        aria-live="polite"
        className={`flex flex-col gap-3 border-t pt-4 ${estimate.isPlaceholderData ? "text-muted" : ""}`}
      >
        {estimate.isPending && <Loading />}
        {added && <Estimate estimate={added} />}
        {estimate.data && !added && <p className="text-muted">Nothing is new yet. Choose what to add.</p>}
        {added?.too_few && <Notice tone="warn">{added.too_few}</Notice>}
        <TierChoice costs={added?.tiers} tier={tier} onChange={setTier} />
        <ErrorNotice error={estimate.error} />
      </div>
      {(!!added?.calls || budget_usd != null) && (
        <Field label="Budget in all, USD" hint="It includes what has been spent." className="w-56">
          <Input
            name="budget"
            type="number"
            min={0}
            step="any"
            required={budget_usd != null}
            placeholder="No limit"
            defaultValue={budget_usd ?? undefined}
          />
        </Field>
      )}
      {added && (
        <Notice>
          Growing an experiment because of its results makes false findings likelier. Its methods will say that it grew.
        </Notice>
      )}
    </FormDialog>
  );
}

function AddedArms({
  experiment,
  arms,
  onChange,
}: {
  experiment: Experiment;
  arms: Arm[];
  onChange: (arms: Arm[]) => void;
}) {
  const library = useQuery(pipelinesQuery).data ?? [];
  const change = (arm: Arm, changed: Partial<Arm>) =>
    onChange(arms.map((other) => (other === arm ? { ...arm, ...changed } : other)));
  const add = () => {
    const used = [...experiment.arms, ...arms].map(({ pipeline }) => pipeline);
    const unused = library.find(({ name, needs_model, problem }) => !needs_model && !problem && !used.includes(name));
    const key = Math.max(0, ...arms.map((arm) => arm.key)) + 1;
    const [baseline] = experiment.arms;
    if (baseline) onChange([...arms, { key, pipeline: unused?.name ?? baseline.pipeline, model: baseline.model }]);
  };
  return (
    <>
      {arms.map((arm, i) => (
        <fieldset key={arm.key} aria-label={`New pipeline ${i + 1}`} className="flex flex-wrap items-end gap-3">
          <Field label="New pipeline" className="grow basis-32">
            <Select value={arm.pipeline} onChange={({ target }) => change(arm, { pipeline: target.value })}>
              <PipelineOptions pipelines={library} />
            </Select>
          </Field>
          <RunModelFields
            pipeline={library.find(({ name }) => name === arm.pipeline)}
            value={arm.model}
            onChange={(model) => change(arm, { model })}
            className="grow basis-32"
          />
          <Button
            look="quiet"
            icon={X}
            aria-label={`Remove ${arm.pipeline}`}
            onClick={() => onChange(arms.filter((other) => other !== arm))}
          />
        </fieldset>
      ))}
      <Button icon={Plus} className="self-start" onClick={add}>
        Add a pipeline
      </Button>
    </>
  );
}
