import { useQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { Play } from "lucide-react";
import { Tabs } from "radix-ui";
import { useState } from "react";
import { runQuery } from "@/api/runs";
import { DraftsNotice } from "@/components/DraftsNotice";
import { plural } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { ErrorNotice } from "@/components/ui/Notice";
import { Page } from "@/components/ui/Page";
import { Empty, Loaded } from "@/components/ui/States";
import { tabStyle } from "@/components/ui/Tabs";
import { AddStep } from "./AddStep";
import { Canvas } from "./Canvas";
import { CopyPipeline } from "./CopyPipeline";
import { Composing, type Composition, useComposition } from "./composing";
import { Faults } from "./Faults";
import { HistoryButtons, SaveProblem, SaveState } from "./FileBar";
import { PipelineActions } from "./PipelineActions";
import { PipelinePanel } from "./PipelinePanel";
import { fileQuery, type LibraryFile, type Problem, pathOf } from "./queries";
import { StepPanel } from "./StepPanel";
import { listOf } from "./steps";
import { TryPanel } from "./TryPanel";
import { useOpenFile } from "./useOpenFile";
import { YamlPanel } from "./YamlPanel";

export function ComposerScreen() {
  const { name } = useParams({ from: "/pipelines/$name" });
  return (
    <Loaded query={useQuery(fileQuery(pathOf(name)))}>{(stored) => <Composer name={name} stored={stored} />}</Loaded>
  );
}

function headlineOf({ name, all, problems }: Composition) {
  if (problems.length > 0) return `${name} has ${plural(problems.length, "fault")} to mend`;
  const skippable = all.filter(({ keys }) => listOf(keys.skip_if).length > 0).length;
  return `${name} has ${plural(all.length, "step")}, and may skip ${skippable || "none"}`;
}

const panels = { step: "Step", pipeline: "Pipeline", yaml: "YAML", try: "Try it" };

function Composer({ name, stored }: { name: string; stored: LibraryFile }) {
  const [file, { text }] = useOpenFile(stored);
  const composition = useComposition(name, file, text);
  const { readable, selected, adding, problems, warnings, check } = composition;
  const [chosenPanel, setPanel] = useState("step");
  const panel = readable ? chosenPanel : "yaml";
  const [fault, setFault] = useState<{ line: number }>();
  const [tried, setTried] = useState<{ id: string; text: string }>();
  const lastRun = useQuery({ ...runQuery(tried?.id ?? ""), enabled: Boolean(tried) }).data;
  const run = tried?.text === text ? lastRun : undefined;

  /**
   * Shows where a fault can be mended.
   * A fault in a library agent opens the step that uses it, because the agent works in other pipelines and it is the
   * step that has to change.
   */
  function openFault({ file, line, step }: Problem) {
    const owner = composition.all.find((other) => other.name === step);
    if (owner) composition.select(owner.id);
    setFault(file === `${name}.yaml` ? { line } : undefined);
    setPanel(owner && file !== `${name}.yaml` ? "step" : "yaml");
  }
  function openStep() {
    setFault(undefined);
    if (panel !== "yaml") setPanel("step");
  }

  function tryIt() {
    setPanel("try");
    document.querySelector<HTMLElement>("[data-panel=try]")?.focus();
  }

  const actions = (
    <>
      <HistoryButtons file={file} />
      <PipelineActions isOwn={stored.origin === "own"} />
      <Button look="primary" icon={Play} onClick={tryIt}>
        Try it
      </Button>
    </>
  );
  const height = "md:h-[max(28rem,calc(100vh-9.5rem))]";
  return (
    <Composing value={composition}>
      <Page
        name={name}
        headline={headlineOf(composition)}
        above={<SaveState file={file} stored={stored} />}
        actions={actions}
      >
        <SaveProblem file={file} stored={stored} />
        <DraftsNotice />
        <ErrorNotice error={check.error} />
        <div className="-mb-12 grid gap-4 md:grid-cols-[4fr_5fr]">
          <section aria-label="Canvas" className={`card flex flex-col ${height}`}>
            <div className="min-h-0 grow overflow-y-auto p-3">
              {readable ? (
                // The first check brings the library's agents, which an edit must know to keep their reads right.
                !check.isPending && <Canvas run={panel === "try" ? run : undefined} onOpen={openStep} />
              ) : (
                <Empty title="The text is not YAML yet">
                  The picture returns once the fault below is mended, or undone.
                </Empty>
              )}
            </div>
            <div className="flex max-h-36 shrink-0 flex-col gap-1 overflow-y-auto border-t p-2">
              <Faults problems={problems} onOpen={openFault} />
              <Faults kind="Warnings" problems={warnings} onOpen={openFault} />
              {problems.length + warnings.length === 0 && (
                <p className="px-1 text-xs text-muted">
                  Drag a step onto a + to move it. Keys: ↑ ↓ choose, Alt+arrows move, Delete removes.
                </p>
              )}
            </div>
          </section>
          <Tabs.Root value={panel} onValueChange={setPanel} className={`card flex flex-col ${height}`}>
            <Tabs.List aria-label="Panels" className="flex shrink-0 gap-x-6 border-b px-4">
              {Object.entries(panels).map(([id, label]) => (
                <Tabs.Trigger key={id} value={id} data-panel={id} className={tabStyle}>
                  {label}
                </Tabs.Trigger>
              ))}
            </Tabs.List>
            {stored.origin !== "own" && <BuiltInHint name={name} />}
            <Tabs.Content
              value={panel}
              key={panel}
              className="min-h-0 grow overflow-y-auto rounded-b-xl p-4 -outline-offset-2!"
            >
              {panel === "step" && selected && <StepPanel key={selected.id} step={selected} />}
              {panel === "step" && !selected && (
                <Empty title="Choose a step">
                  Pick one on the track to change its prompt, its model or when it is skipped. A + adds a step.
                </Empty>
              )}
              {panel === "pipeline" && <PipelinePanel />}
              {panel === "yaml" && <YamlPanel fault={fault} />}
              {panel === "try" && (
                <TryPanel run={run} onStarted={({ id }) => setTried({ id, text: file.state.saved })} />
              )}
            </Tabs.Content>
          </Tabs.Root>
        </div>
        {adding && <AddStep place={adding} />}
      </Page>
    </Composing>
  );
}

function BuiltInHint({ name }: { name: string }) {
  const [copying, setCopying] = useState(false);
  return (
    <p className="shrink-0 border-b bg-sunken px-4 py-1.5 text-xs text-muted">
      An edit here changes the built-in {name} for every new run; History restores it.{" "}
      <button type="button" className="link" onClick={() => setCopying(true)}>
        Work on a copy
      </button>
      {copying && <CopyPipeline from={name} onClose={() => setCopying(false)} />}
    </p>
  );
}
