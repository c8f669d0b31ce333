import { useQuery } from "@tanstack/react-query";
import { Link, useSearch } from "@tanstack/react-router";
import { appQuery, pipelinesQuery } from "@/api/app";
import type { Schemas } from "@/api/client";
import { DraftsNotice } from "@/components/DraftsNotice";
import { PipelineOptions } from "@/components/PipelineOptions";
import { RunModelFields } from "@/components/RunModelFields";
import { useDraft } from "@/components/ui/draft";
import { Field, Select } from "@/components/ui/Field";
import { Page, Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { ExperimentForm, useArms } from "./ExperimentForm";
import { FeaturesField } from "./FeaturesField";
import type { Arm } from "./PipelineRows";

export function NewTuningScreen() {
  const model = useQuery(appQuery);
  const pipelines = useQuery(pipelinesQuery);
  return (
    <Page
      name="Find a better rule"
      above={
        <Link to="/experiments" className="link">
          Experiments
        </Link>
      }
      headline="Which step do you want to skip?"
      lead="Each persona runs with the step and without it. Turnout learns a rule from some personas, and proves it on the rest."
    >
      <DraftsNotice />
      <Loaded query={model}>
        {(app) => <Loaded query={pipelines}>{(all) => <Design model={app.default_model} library={all} />}</Loaded>}
      </Loaded>
    </Page>
  );
}

function Design({ model, library }: { model: string; library: Schemas["PipelineEntry"][] }) {
  const search = useSearch({ from: "/experiments/tune" });
  const draft = `new tuning/${JSON.stringify(search)}`;
  const [arms, setArms] = useArms(`${draft}/arms`, [search.pipeline || "hierarchical"], model);
  const [chosen, setChosen] = useDraft(`${draft}/step`, search.step ?? "");
  const [features, setFeatures] = useDraft(`${draft}/features`, "");
  const change = (changed: Partial<Arm>) => setArms(arms.map((arm) => ({ ...arm, ...changed })));
  const [arm] = arms;
  const entry = library.find(({ name }) => name === arm?.pipeline);
  const steps = entry?.tunable_steps ?? [];
  const step = steps.includes(chosen) ? chosen : (steps[0] ?? "");
  return (
    <ExperimentForm draft={draft} firstSet={search.set} arms={arms} library={library} tuning={{ step, features }}>
      <Section title="The step">
        <div className="flex flex-wrap items-end gap-3">
          <Field label="Pipeline" className="grow basis-32">
            <Select value={arm?.pipeline} onChange={({ target }) => change({ pipeline: target.value })}>
              {!entry && <option>{arm?.pipeline}</option>}
              <PipelineOptions pipelines={library} />
            </Select>
          </Field>
          <Field label="Step" className="grow basis-32">
            <Select value={step} disabled={steps.length === 0} onChange={({ target }) => setChosen(target.value)}>
              {steps.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          </Field>
          <RunModelFields
            pipeline={entry}
            value={arm?.model ?? model}
            onChange={(picked) => change({ model: picked })}
            className="grow basis-32"
          />
        </div>
        <FeaturesField value={features} onChange={setFeatures} />
      </Section>
    </ExperimentForm>
  );
}
