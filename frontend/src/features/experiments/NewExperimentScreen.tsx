import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { Play } from "lucide-react";
import { useState } from "react";
import { appQuery, pipelinesQuery } from "@/api/app";
import { api, ask, type Schemas } from "@/api/client";
import { builtin } from "@/api/connections";
import { setsQuery } from "@/api/personas";
import { isPlanSchema } from "@/api/runs";
import { DraftsNotice } from "@/components/DraftsNotice";
import { ImportPersonas } from "@/components/personas/ImportPersonas";
import { SetSelect } from "@/components/personas/SetSelect";
import { Button } from "@/components/ui/Button";
import { Checkbox, Field, Form, Input, numberIn, textIn } from "@/components/ui/Field";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Page, Section } from "@/components/ui/Page";
import { Loaded, Loading } from "@/components/ui/States";
import { Estimate } from "./Estimate";
import { type Arm, PipelineRows } from "./PipelineRows";
import { PlannedMeasures, type QualityPlan } from "./PlannedMeasures";
import { type Tier, TierChoice } from "./TierChoice";

export function NewExperimentScreen() {
  const app = useQuery(appQuery);
  const library = useQuery(pipelinesQuery);
  const back = (
    <Link to="/experiments" className="link">
      Experiments
    </Link>
  );
  return (
    <Page
      name="New experiment"
      above={back}
      headline="Which pipelines do you want to compare?"
      lead="Each persona goes through each pipeline. Every figure is then a difference from the baseline."
    >
      <DraftsNotice />
      <Loaded query={app}>
        {({ default_model }) => (
          <Loaded query={library}>{(entries) => <Design model={default_model} library={entries} />}</Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function firstArms(asked: string | undefined, model: string): Arm[] {
  const names = (asked || "hierarchical").split(",");
  return (names.length > 1 ? names : ["sequential", ...names]).map((name, key) => {
    const [pipeline = name, ...own] = name.trim().split("@");
    return { key, pipeline, model: own.join("@") || model };
  });
}

function Design({ model, library }: { model: string; library: Schemas["PipelineEntry"][] }) {
  const search = useSearch({ from: "/experiments/new" });
  const navigate = useNavigate();
  const [arms, setArms] = useState(() => firstArms(search.pipelines, model));
  const [set, setSet] = useState(search.set ?? "starter");
  const [repeats, setRepeats] = useState("1");
  const [independent, setIndependent] = useState(false);
  const [tier, setTier] = useState<Tier>("standard");
  const [budget, setBudget] = useState("");
  const [plan, setPlan] = useState<QualityPlan>({ measures: [], quality: "", margin: "" });
  const budget_usd = budget === "" ? undefined : Number(budget);

  const pipelines = arms.map((arm) => `${arm.pipeline}@${arm.model}`);
  const design = { pipelines, set, repeats: Number(repeats) || 1, independent, tier };
  const body = { ...design, measures: plan.measures, quality: plan.quality || undefined };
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
      const options = { name: textIn(form, "name"), margin: Number(plan.margin) || undefined, budget_usd };
      return ask(
        api.POST("/api/experiments", { body: { ...body, ...options, concurrency: numberIn(form, "concurrency") } }),
      );
    },
    onSuccess: ({ id }) => navigate({ to: "/experiments/$id", params: { id } }),
  });

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[1fr_20rem]">
      <div className="flex flex-col gap-6">
        <Section title="Pipelines">
          <PipelineRows arms={arms} library={library} onChange={setArms} />
        </Section>
        <Section title="Personas">
          <div className="flex flex-wrap items-end gap-3">
            <Field label="Set" className="grow basis-48">
              <SetSelect value={set} onChange={setSet} />
            </Field>
            <ImportPersonas onImported={setSet} />
          </div>
        </Section>
        <PlannedMeasures
          plan={plan}
          onChange={setPlan}
          formId={formId}
          model={arms[0]?.model ?? model}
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
              <Input form={formId} name="concurrency" type="number" min={1} max={1024} defaultValue={8} />
            </Field>
            <Field label="Name" hint="The pipelines' names, if empty.">
              <Input form={formId} name="name" maxLength={200} />
            </Field>
          </div>
          <Checkbox checked={independent} onChange={({ target }) => setIndependent(target.checked)}>
            Share no calls between pipelines
            <span className="block text-xs text-muted">
              It costs more, and adds the model's noise to every persona.
            </span>
          </Checkbox>
        </Section>
      </div>
      <Section title="Estimate" className="lg:sticky lg:top-6">
        <div aria-live="polite" className={`flex flex-col gap-3 ${estimate.isPlaceholderData ? "opacity-60" : ""}`}>
          {estimate.isPending && <Loading />}
          {estimate.data && <Estimate estimate={estimate.data} budget={budget_usd} />}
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
        <Form id={formId} onSubmit={start.mutate} className="flex flex-col gap-4">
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
