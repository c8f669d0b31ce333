import { useQuery } from "@tanstack/react-query";
import { Link, useSearch } from "@tanstack/react-router";
import { appQuery, pipelinesQuery } from "@/api/app";
import type { Schemas } from "@/api/client";
import { selectionInLink } from "@/api/personas";
import { DraftsNotice } from "@/components/DraftsNotice";
import { Page, Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { ExperimentForm, useArms } from "./ExperimentForm";
import { PipelineRows } from "./PipelineRows";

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

function Design({ model, library }: { model: string; library: Schemas["PipelineEntry"][] }) {
  const search = useSearch({ from: "/experiments/new" });
  // A link that names pipelines or a set has its own draft, so that an older one does not override what it names.
  const draft = `new experiment/${JSON.stringify(search)}`;
  const names = (search.pipelines || "hierarchical").split(",");
  const [arms, setArms] = useArms(`${draft}/arms`, names.length > 1 ? names : ["sequential", ...names], model);
  return (
    <ExperimentForm
      draft={draft}
      firstSet={search.set}
      firstPart={selectionInLink(search)}
      arms={arms}
      library={library}
    >
      <Section title="Pipelines">
        <PipelineRows arms={arms} library={library} onChange={setArms} />
      </Section>
    </ExperimentForm>
  );
}
