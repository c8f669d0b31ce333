import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { Lock, Radio } from "lucide-react";
import { resultsQuery, type Study, studyQuery } from "@/api/studies";
import { plural } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { useDraft } from "@/components/ui/draft";
import { Page } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { type Tab, Tabs } from "@/components/ui/Tabs";
import { AdmissionStopped } from "./Admission";
import { BeforeLaunch } from "./BeforeLaunch";
import { Collect } from "./Collect";
import { DesignForm } from "./DesignForm";
import { resultNoun } from "./design";
import { type Edit, withEdits } from "./designEdits";
import { Participants } from "./Participants";
import { Payments } from "./Payments";
import { Preview } from "./Preview";
import { ResultsView } from "./ResultsView";
import { StudyActions } from "./StudyActions";

export function StudyScreen() {
  const { id } = useParams({ from: "/studies/$id" });
  return <Loaded query={useQuery(studyQuery(id))}>{(study) => <StudyTabs study={study} />}</Loaded>;
}

const unsavedDesign = {
  verdict: "doubt",
  text: "The design has changes that are not saved. Participants get the saved design.",
} as const;

function StudyTabs({ study }: { study: Study }) {
  const { tab } = useSearch({ from: "/studies/$id" });
  const navigate = useNavigate({ from: "/studies/$id" });
  const results = useQuery(resultsQuery(study.id));
  const [edits = [], setEdits] = useDraft<Edit[]>(`design/${study.id}`);
  const draft = edits.length > 0 ? withEdits(study.design, edits) : undefined;
  const show = (tab: string) => navigate({ search: { tab }, replace: true, resetScroll: false });

  const checklist = draft ? [unsavedDesign, ...study.checklist] : study.checklist;
  const participants: Tab = { id: "participants", label: "Participants", content: <Participants study={study} /> };
  const begun: Tab[] = [
    {
      id: "results",
      label: "Results",
      content: <Loaded query={results}>{(data) => <ResultsView study={study} results={data} />}</Loaded>,
    },
    participants,
    { id: "payments", label: "Paying", content: <Payments study={study} /> },
  ];
  const tabs: Tab[] = [
    ...(study.frozen_at ? begun : []),
    { id: "checks", label: "Power and blinding", content: <BeforeLaunch study={study} /> },
    {
      id: "design",
      label: draft ? "Design (unsaved)" : "Design",
      content: <DesignForm study={study} edits={edits} onChange={setEdits} />,
    },
    { id: "preview", label: "Preview", content: <Preview study={study} draft={draft} /> },
    { id: "collect", label: "Collect", content: <Collect study={{ ...study, checklist }} /> },
    // A draft has no participants, but someone in another version, or in a copy of the data, can be withdrawn here.
    ...(study.frozen_at ? [] : [{ ...participants, label: "Withdrawals" }]),
  ];
  const finding = study.frozen_at ? results.data : undefined;
  const [headline, lead] = finding
    ? [finding.headline, finding.detail]
    : [readiness(study), `${study.survey.summary} The study takes about ${plural(study.effort.minutes, "minute")}.`];
  return (
    <Page
      name={study.design.name}
      headline={headline}
      lead={lead}
      actions={<StudyActions study={study} />}
      above={
        <>
          <Link to="/studies" className="link">
            Studies
          </Link>
          <span>{study.design.name}</span>
          {study.version > 1 && <Badge>Version {study.version}</Badge>}
          {study.frozen_at ? <Badge icon={Lock}>Frozen</Badge> : <Badge>Draft</Badge>}
          {study.url && (
            <Badge tone="accent" icon={Radio}>
              Open
            </Badge>
          )}
        </>
      }
    >
      <AdmissionStopped study={study} />
      <Tabs label="Views of the study" tabs={tabs} current={tab} onChange={show} />
    </Page>
  );
}

function readiness({ kind, design, survey, pipelines }: Study) {
  const noun = resultNoun(design);
  if (kind === "own") return `${plural(design.quota, "person", "people")} will rate ${noun}s for their own situation`;
  if (pipelines.length > 1 && survey.differing === 0) return `These pipelines gave the same ${noun}s`;
  return `${plural(design.quota, "person", "people")} will rate ${noun}s for ${plural(survey.shown, "persona")}`;
}
