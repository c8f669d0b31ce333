import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { api, ask, type Schemas } from "@/api/client";
import { builtin } from "@/api/connections";
import { type Selection, setsQuery } from "@/api/personas";
import { isPlanSchema } from "@/api/runs";
import { ImportPersonas } from "@/components/personas/ImportPersonas";
import { SetSelect } from "@/components/personas/SetSelect";
import { Button } from "@/components/ui/Button";
import { useDraft } from "@/components/ui/draft";
import { Checkbox, Field, Form, Input, numberIn, textIn } from "@/components/ui/Field";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { Loading } from "@/components/ui/States";
import { useDebounced } from "@/components/useDebounced";
import { Estimate } from "./Estimate";
import { featuresIn } from "./FeaturesField";
import { PartOfSet } from "./PartOfSet";
import type { Arm } from "./PipelineRows";
import { PlannedMeasures, type QualityPlan } from "./PlannedMeasures";
import { screenOf } from "./queries";
import { type Tier, TierChoice } from "./TierChoice";

/**
 * The draft's pipelines, which begin as `names`, each PIPELINE or PIPELINE@MODEL.
 * One that was left on the default model follows a change of the default.
 */
export function useArms(draft: string, names: string[], defaultModel: string) {
  const first = names.map((name, key): Arm => {
    const [pipeline = name, ...own] = name.trim().split("@");
    return { key, pipeline, model: own.join("@") };
  });
  const [kept, keep] = useDraft(draft, first);
  const withModel = (arms: Arm[], from: string, to: string) =>
    arms.map((arm) => (arm.model === from ? { ...arm, model: to } : arm));
  return [withModel(kept, "", defaultModel), (arms: Arm[]) => keep(withModel(arms, defaultModel, ""))] as const;
}

type Props = {
  draft: string;
  firstSet: string | undefined;
  /** The part of that set which the link to this form named. */
  firstPart?: Selection;
  arms: Arm[];
  library: Schemas["PipelineEntry"][];
  /** Set if the experiment is to find a rule. Its features are as typed. */
  tuning?: { step: string; features: string };
  /** The section that chooses the arms. */
  children: ReactNode;
};

/** Chooses a new experiment's personas, measures and design, shows its estimate, and starts it. */
export function ExperimentForm({ draft, firstSet, firstPart = {}, arms, library, tuning, children }: Props) {
  const navigate = useNavigate();
  const [set, setSet] = useDraft(`${draft}/set`, firstSet ?? "starter");
  const [part, setPart] = useDraft(`${draft}/part`, firstPart);
  const chooseSet = (name: string) => {
    setSet(name);
    setPart({});
  };
  const [repeats, setRepeats] = useDraft(`${draft}/repeats`, "1");
  const [independent, setIndependent] = useDraft(`${draft}/independent`, false);
  const [tier, setTier] = useDraft<Tier>(`${draft}/tier`, "standard");
  const [budget, setBudget] = useDraft(`${draft}/budget`, "");
  const [plan, setPlan] = useDraft<QualityPlan>(`${draft}/quality`, { measures: [], quality: "", margin: "" });
  const [name, setName] = useDraft(`${draft}/name`, "");
  const [concurrency, setConcurrency] = useDraft(`${draft}/concurrency`, "8");
  const budget_usd = budget === "" ? undefined : Number(budget);

  const pipelines = arms.map((arm) => `${arm.pipeline}@${arm.model}`);
  const design = { pipelines, set, ...part, repeats: Number(repeats) || 1, independent, tier };
  const tuningWith = (features = "") => tuning && { step: tuning.step, features: featuresIn(features) };
  const margin = Number(plan.margin) || undefined;
  const settled = useDebounced(tuning?.features);
  const body = {
    ...design,
    measures: plan.measures,
    quality: plan.quality || undefined,
    ...(tuning && { tuning: tuningWith(settled), margin }),
  };
  const lacksModel = arms.find(
    (arm) => arm.model === builtin && library.some(({ name, needs_model }) => name === arm.pipeline && needs_model),
  );
  const unscored = library.some(
    ({ name, result_schema }) => arms.some((arm) => arm.pipeline === name) && !isPlanSchema(result_schema),
  );
  const size = useQuery(setsQuery).data?.find(({ name }) => name === set)?.count;
  const estimate = useQuery({
    queryKey: ["estimate", body, size],
    queryFn: () => ask(api.POST("/api/experiments/estimate", { body })),
    placeholderData: keepPreviousData,
    meta: { live: false },
    gcTime: 0,
  });
  const start = useMutation({
    mutationFn: (form: FormData) => {
      const options = { name: textIn(form, "name"), margin, budget_usd, tuning: tuningWith(tuning?.features) };
      return ask(
        api.POST("/api/experiments", { body: { ...body, ...options, concurrency: numberIn(form, "concurrency") } }),
      );
    },
    onSuccess: (started) => navigate(screenOf(started)),
  });

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[1fr_20rem]">
      <div className="flex flex-col gap-6">
        {children}
        <Section title="Personas">
          <div className="flex flex-wrap items-end gap-3">
            <Field label="Set" className="grow basis-48">
              <SetSelect value={set} onChange={chooseSet} />
            </Field>
            <ImportPersonas onImported={chooseSet} />
          </div>
          <PartOfSet part={part} onWhole={() => setPart({})} />
        </Section>
        <PlannedMeasures
          plan={plan}
          onChange={setPlan}
          formId={formId}
          model={arms[0]?.model ?? ""}
          qualities={estimate.data?.qualities ?? []}
          isTuning={!!tuning}
          unscored={unscored}
          check={(measures) => ask(api.POST("/api/experiments/estimate", { body: { ...design, measures } }))}
        />
        <Section title="Design">
          <div className="grid gap-4 sm:grid-cols-2">
            <Field label="Repeats" hint="They cut a model's noise, but add no personas.">
              <Input
                form={formId}
                type="number"
                min={1}
                max={1000}
                required
                value={repeats}
                onChange={({ target }) => setRepeats(target.value)}
              />
            </Field>
            <Field label="Personas at once" hint="A connection's own limits hold too.">
              <Input
                form={formId}
                name="concurrency"
                type="number"
                min={1}
                max={1024}
                value={concurrency}
                onChange={({ target }) => setConcurrency(target.value)}
              />
            </Field>
            <Field label="Name" hint="If empty, it is named after what it runs.">
              <Input
                form={formId}
                name="name"
                maxLength={200}
                value={name}
                onChange={({ target }) => setName(target.value)}
              />
            </Field>
          </div>
          {!tuning && (
            <Checkbox checked={independent} onChange={({ target }) => setIndependent(target.checked)}>
              Share no calls between pipelines
              <span className="block text-xs text-muted">
                It costs more, and adds the model's noise to every persona.
              </span>
            </Checkbox>
          )}
        </Section>
      </div>
      <Section title="Estimate" className="lg:sticky lg:top-6">
        <div aria-live="polite" className={`flex flex-col gap-3 ${estimate.isPlaceholderData ? "text-muted" : ""}`}>
          {estimate.isPending && <Loading />}
          {estimate.data && <Estimate estimate={estimate.data} budget={budget_usd} />}
          {estimate.data?.too_few && <Notice tone="warn">{estimate.data.too_few}</Notice>}
          <TierChoice costs={estimate.data?.tiers} tier={tier} onChange={setTier} />
          {lacksModel ? (
            <Notice>
              {lacksModel.pipeline} needs a real model. Choose one beside it, or{" "}
              <Link to="/settings" className="link">
                add a connection
              </Link>
              .
            </Notice>
          ) : (
            <ErrorNotice error={estimate.error} />
          )}
        </div>
        <Form id={formId} draft={draft} onSubmit={start.mutateAsync} className="flex flex-col gap-4">
          {(!!estimate.data?.calls || !!estimate.data?.judges.calls || budget !== "") && (
            <Field label="Budget, USD" hint="It pauses before it would spend more. Empty for no limit.">
              <Input
                type="number"
                min={0}
                step="any"
                value={budget}
                onChange={({ target }) => setBudget(target.value)}
              />
            </Field>
          )}
          <ErrorNotice error={start.error} />
          <Button
            type="submit"
            look="primary"
            icon={Play}
            busy={start.isPending}
            disabled={!estimate.isSuccess || estimate.isPlaceholderData}
          >
            Start
          </Button>
        </Form>
      </Section>
    </div>
  );
}

const formId = "new-experiment";
