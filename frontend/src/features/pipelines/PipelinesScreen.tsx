import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import { ClipboardPaste, Copy, Plus, Upload } from "lucide-react";
import { useRef, useState } from "react";
import { documentsQuery, pipelinesQuery } from "@/api/app";
import { api, ask, type Schemas } from "@/api/client";
import { DraftsNotice } from "@/components/DraftsNotice";
import { plural, words } from "@/components/format";
import { lookOf } from "@/components/track/kinds";
import { Station } from "@/components/track/Station";
import { Badge } from "@/components/ui/Badge";
import { Button, buttonStyle } from "@/components/ui/Button";
import { ErrorNotice } from "@/components/ui/Notice";
import { Page, Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { CopyPipeline, useOpenPipeline } from "./CopyPipeline";
import { purposeOf } from "./documents";
import { OriginBadge } from "./FileBar";
import { NameDialog } from "./NameDialog";
import { addDocument } from "./queries";

const maxStations = 7;

const ownFirst = (a: { origin: string }, b: { origin: string }) =>
  Number(b.origin === "own") - Number(a.origin === "own");

export function PipelinesScreen() {
  const pipelines = useQuery(pipelinesQuery);
  const [copying, setCopying] = useState<string>();
  const chooser = useRef<HTMLInputElement>(null);
  const importing = useMutation({
    mutationFn: async (file: File) =>
      ask(api.POST("/api/pipelines/import", { body: { name: file.name, text: await textOfFile(file) } })),
    onSuccess: useOpenPipeline(),
  });
  const own = pipelines.data?.filter(({ origin }) => origin === "own").length;

  const actions = (
    <>
      <input
        ref={chooser}
        type="file"
        accept=".yaml,.yml"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) importing.mutate(target.files[0]);
          target.value = "";
        }}
      />
      <Button icon={Upload} busy={importing.isPending} onClick={() => chooser.current?.click()}>
        Import
      </Button>
      <Link to="/pipelines/new/own-system" className={buttonStyle()}>
        <ClipboardPaste /> Bring your own prompts
      </Link>
      <Button look="primary" icon={Plus} onClick={() => setCopying("hierarchical")}>
        New pipeline
      </Button>
    </>
  );
  return (
    <Page
      name="Pipelines"
      headline={own ? `You have ${plural(own, "pipeline")} of your own` : "Copy a pipeline, and make it yours"}
      lead="A pipeline says which agents read a persona, in what order, and when one is skipped."
      actions={actions}
    >
      <ErrorNotice error={importing.error} />
      <DraftsNotice />
      <Loaded query={pipelines}>
        {(all) => (
          <ul aria-label="Pipelines" className="grid gap-4 md:grid-cols-2">
            {all.toSorted(ownFirst).map((pipeline) => (
              <PipelineCard key={pipeline.name} pipeline={pipeline} onCopy={() => setCopying(pipeline.name)} />
            ))}
          </ul>
        )}
      </Loaded>
      <Documents />
      {copying && <CopyPipeline from={copying} onClose={() => setCopying(undefined)} />}
    </Page>
  );
}

function PipelineCard({ pipeline, onCopy }: { pipeline: Schemas["PipelineEntry"]; onCopy: () => void }) {
  const { name, description, steps, origin, problem, needs_model } = pipeline;
  return (
    <li className="card relative flex flex-col gap-2 p-4 hover:border-line-strong">
      <div className="flex flex-wrap items-center gap-2">
        <Link
          to="/pipelines/$name"
          params={{ name }}
          className="rounded-sm text-base font-semibold tracking-tight after:absolute after:inset-0"
        >
          {name}
        </Link>
        <OriginBadge origin={origin} />
        {problem && <Badge tone="warn">Unfinished</Badge>}
        {needs_model && <Badge>Needs a model</Badge>}
      </div>
      <p className="line-clamp-5 grow text-muted">{problem ?? description}</p>
      <div className="flex items-center justify-between gap-2">
        <div aria-hidden className="flex items-center overflow-hidden">
          {steps.slice(0, maxStations).map((step) => (
            <span
              key={step.name}
              title={words(step.name)}
              className="flex items-center not-first:before:w-3 not-first:before:border-t-2 not-first:before:border-line-strong"
            >
              <Station status={step.skip_if ? "skipped" : "not_reached"} mark={lookOf(step.kind).mark} />
            </span>
          ))}
        </div>
        <Button icon={Copy} aria-label={`Copy ${name}`} className="relative" onClick={onCopy}>
          Copy
        </Button>
      </div>
    </li>
  );
}

function Documents() {
  const [adding, setAdding] = useState(false);
  const navigate = useNavigate();
  const add = async (name: string) =>
    navigate({ to: "/pipelines/library/$file", params: { file: (await addDocument(name, "")).path } });
  return (
    <Section
      title="Prompts and heuristics"
      lead="All pipelines share these. Your edits outlast an update of Turnout."
      actions={
        <Button icon={Plus} onClick={() => setAdding(true)}>
          New document
        </Button>
      }
    >
      <Loaded query={useQuery(documentsQuery)}>
        {(documents) => (
          <ul aria-label="Documents">
            {documents
              .toSorted((a, b) => ownFirst(a, b) || a.path.length - b.path.length)
              .map(({ path, origin }) => (
                <li key={path} className="flex flex-wrap items-center gap-x-4 border-t py-2">
                  <Link to="/pipelines/library/$file" params={{ file: path }} className="link">
                    {path}
                  </Link>
                  <span className="grow text-muted">{purposeOf(path)}</span>
                  {origin === "edited" && <OriginBadge origin={origin} />}
                </li>
              ))}
          </ul>
        )}
      </Loaded>
      {adding && (
        <NameDialog
          title="New document"
          lead="Any text that agents should be sent word for word."
          verb="Create"
          action={add}
          onClose={() => setAdding(false)}
        />
      )}
    </Section>
  );
}

/** `file.text()` would put a question mark for each letter of a Windows code page, and so change the prompts. */
async function textOfFile(file: File) {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(
      `${file.name} is not in UTF-8; it may have been saved in a Windows code page or in UTF-16. Save it again as UTF-8.`,
    );
  }
}
