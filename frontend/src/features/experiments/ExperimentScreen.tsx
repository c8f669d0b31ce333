import { useQuery } from "@tanstack/react-query";
import { Link, useParams, useSearch } from "@tanstack/react-router";
import { Rescore } from "@/components/Rescore";
import { buttonStyle } from "@/components/ui/Button";
import { Page } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { Tabs } from "@/components/ui/Tabs";
import { Agreement } from "./Agreement";
import { Answer } from "./Answer";
import { Bill } from "./Bill";
import { Cautions } from "./Cautions";
import { Choices } from "./Choices";
import { Differences } from "./Differences";
import { Actions, Trail } from "./ExperimentHeader";
import { Methods } from "./Methods";
import { OwnMeasures } from "./OwnMeasures";
import { Pipelines } from "./Pipelines";
import { Progress } from "./Progress";
import { type Comparison, type Contrast, comparisonQuery, type Experiment, experimentQuery } from "./queries";
import { Rules } from "./Rules";
import { useChoose } from "./useChoose";

export function ExperimentScreen() {
  const { id } = useParams({ from: "/experiments/$id" });
  return (
    <Loaded query={useQuery(experimentQuery(id))}>{(experiment) => <ExperimentView experiment={experiment} />}</Loaded>
  );
}

function ExperimentView({ experiment }: { experiment: Experiment }) {
  const { pipeline, quality } = useSearch({ from: "/experiments/$id" });
  const query = useQuery(comparisonQuery(experiment, { quality }));
  const contrasts = query.data?.contrasts ?? [];
  const contrast = contrasts.find((one) => one.pipeline === pipeline) ?? contrasts[0];
  const begun = contrast && (contrast.personas > 0 || experiment.status !== "running");
  const actions = (
    <>
      {experiment.tuning && (
        <Link to="/experiments/$id/tuning" params={{ id: experiment.id }} className={buttonStyle()}>
          Better rule
        </Link>
      )}
      <Actions experiment={experiment} quality={quality} />
    </>
  );
  return (
    <Page
      name={experiment.name}
      above={<Trail experiment={experiment} copies={query.data?.copies} />}
      headline={begun ? contrast.headline : experiment.name}
      lead={begun && `${contrast.sentence}${query.data?.no_model ? " No model ran in the pipelines." : ""}`}
      actions={actions}
    >
      <Progress experiment={experiment} />
      {experiment.status !== "running" && <Rescore id={experiment.id} />}
      <Loaded query={query}>{(comparison) => <Findings comparison={comparison} contrast={contrast} />}</Loaded>
    </Page>
  );
}

function Findings({ comparison, contrast }: { comparison: Comparison; contrast: Contrast | undefined }) {
  const { tab } = useSearch({ from: "/experiments/$id" });
  const choose = useChoose();
  const both = contrast && { comparison, contrast };
  const tabs = [
    both && { id: "answer", label: "Answer", content: <Answer {...both} /> },
    both && { id: "differences", label: "Differences", content: <Differences {...both} /> },
    both && { id: "rules", label: "Rules", content: <Rules comparison={comparison} /> },
    { id: "pipelines", label: "Pipelines", content: <Pipelines comparison={comparison} /> },
    both && { id: "people", label: "People", content: <Agreement {...both} /> },
    { id: "measures", label: "Your measures", content: <OwnMeasures comparison={comparison} /> },
    both && { id: "methods", label: "Methods", content: <Methods comparison={comparison} /> },
    !both && { id: "bill", label: "Bill", content: <Bill of={comparison} /> },
  ];
  return (
    <>
      {both ? <Choices {...both} /> : <Cautions cautions={comparison.cautions.filter(({ major }) => major)} />}
      <Tabs
        label="Comparison"
        tabs={tabs.filter((one) => !!one)}
        current={tab}
        onChange={(id) => choose({ tab: id })}
      />
    </>
  );
}
