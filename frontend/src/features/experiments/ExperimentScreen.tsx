import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { byId } from "@/api/runs";
import { ExportMenu } from "@/components/ExportMenu";
import { plural } from "@/components/format";
import { Rescore } from "@/components/Rescore";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { Page } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { Tabs } from "@/components/ui/Tabs";
import { Agreement } from "./Agreement";
import { Answer } from "./Answer";
import { Bill } from "./Bill";
import { Cautions } from "./Cautions";
import { Choices } from "./Choices";
import { Differences } from "./Differences";
import { designWords } from "./ExperimentsScreen";
import { canExtend, ExtendDialog } from "./ExtendDialog";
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
  const above = (
    <>
      <Link to="/experiments" className="link">
        Experiments
      </Link>
      <span className="max-w-64 truncate text-ink">{experiment.name}</span>
      <span>{designWords({ ...experiment, personas: experiment.personas - (query.data?.copies ?? 0) })}</span>
    </>
  );
  return (
    <Page
      name={experiment.name}
      above={above}
      headline={begun ? contrast.headline : experiment.name}
      lead={begun && `${contrast.sentence}${query.data?.no_model ? " No model ran: code did the work." : ""}`}
      actions={<Actions experiment={experiment} />}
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
    !both && { id: "bill", label: "Bill", content: <Bill comparison={comparison} /> },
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

function Actions({ experiment }: { experiment: Experiment }) {
  const { id, progress } = experiment;
  const { quality } = useSearch({ from: "/experiments/$id" });
  const [deleting, setDeleting] = useState(false);
  const [extending, setExtending] = useState(false);
  const navigate = useNavigate();
  const erase = async () => {
    await ask(api.DELETE("/api/experiments/{id}", byId(id)));
    await navigate({ to: "/experiments" });
  };
  return (
    <>
      <Link to="/runs" search={{ experiment: id }} className={buttonStyle()}>
        Its runs
      </Link>
      {canExtend(experiment) && (
        <Button icon={Plus} onClick={() => setExtending(true)}>
          Extend
        </Button>
      )}
      {extending && <ExtendDialog experiment={experiment} onClose={() => setExtending(false)} />}
      <ExportMenu query={{ ids: [id], quality }} />
      {experiment.status !== "running" && (
        <Button look="quiet" icon={Trash2} aria-label="Delete this experiment" onClick={() => setDeleting(true)} />
      )}
      {deleting && (
        <Confirm title="Delete this experiment?" verb="Delete" action={erase} onClose={() => setDeleting(false)}>
          It will be erased with up to {plural(progress.total, "run")}. This cannot be undone.
        </Confirm>
      )}
    </>
  );
}
