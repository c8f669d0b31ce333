import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import { ArrowRight } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { appQuery, pipelinesQuery } from "@/api/app";
import { api, ask, type Schemas } from "@/api/client";
import { builtin } from "@/api/connections";
import { useStartRun } from "@/api/runs";
import { BudgetField } from "@/components/BudgetField";
import { DraftsNotice } from "@/components/DraftsNotice";
import { list, words } from "@/components/format";
import { splitPair } from "@/components/modelPair";
import { PipelineOptions } from "@/components/PipelineOptions";
import { usePickedModel } from "@/components/pickedModel";
import { RunModelFields } from "@/components/RunModelFields";
import { PipelineTrack } from "@/components/track/PipelineTrack";
import { Button } from "@/components/ui/Button";
import { useDraft } from "@/components/ui/draft";
import { Field, Select } from "@/components/ui/Field";
import { ErrorNotice } from "@/components/ui/Notice";
import { Page, Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { PersonaPicker } from "./PersonaPicker";

const blank: Schemas["NewRun"] & { pipeline: string } = { text: "", pipeline: "hierarchical" };

const shortcut = navigator.userAgent.includes("Mac") ? "⌘ Enter" : "Ctrl Enter";

export function PlanScreen() {
  const navigate = useNavigate();
  const app = useQuery(appQuery);
  const pipelines = useQuery(pipelinesQuery);
  const [entered, enter] = useDraft("plan", blank);
  const [pickedModel, pickModel] = usePickedModel("plan");
  // The draft's pipeline may have been renamed or deleted since.
  const isGone = pipelines.data?.every(({ name }) => name !== entered.pipeline);
  const draft = { ...entered, model: pickedModel, pipeline: isGone ? blank.pipeline : entered.pipeline };
  const change = (part: Partial<typeof entered>) => enter({ ...entered, ...part });
  const box = useRef<HTMLTextAreaElement>(null);
  const pipeline = pipelines.data?.find(({ name }) => name === draft.pipeline);
  const picked = draft.model ?? app.data?.default_model ?? builtin;
  const model = pipeline?.takes_dear_model ? picked : splitPair(picked)[0];

  const start = useStartRun(
    (body: Schemas["NewRun"]) => ask(api.POST("/api/runs", { body })),
    ({ id }) => navigate({ to: "/runs/$id", params: { id } }),
  );
  const run = () => start.isPending || start.mutate(model === builtin ? { ...draft, budget_usd: undefined } : draft);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    if ((event.target as Element).closest("[role=dialog]")) return; // she is still choosing a model or a persona
    event.preventDefault();
    run();
  });
  useEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(box.current.textLength, box.current.textLength);
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  return (
    <Page
      name="Plan"
      headline="Describe a household, and watch agents plan for it."
      lead="Use plain words: age, income, debts, savings and goals. What you leave out stays unknown."
    >
      <DraftsNotice />
      <div className="card has-[textarea:focus]:border-accent has-[textarea:focus]:ring-3 has-[textarea:focus]:ring-accent/15">
        <textarea
          ref={box}
          aria-label="Persona"
          rows={3}
          value={draft.text}
          // A picked persona's id and known facts hold only for its exact text, so an edit drops them.
          onChange={(event) => change({ text: event.target.value, persona_id: undefined, labels: undefined })}
          placeholder="For example: I'm 31 and earn $85,000 as a nurse in Ohio. I have $6,000 saved, owe $4,200 on a credit card, and want to buy a home in five years."
          className="block max-h-[50vh] min-h-28 w-full resize-none field-sizing-content rounded-t-xl px-5 py-4 text-base/relaxed outline-none! placeholder:text-muted"
        />
        <div className="flex flex-wrap items-end gap-3 border-t px-5 py-4">
          <Field label="Pipeline" className="grow basis-36 sm:max-w-44">
            <Select value={draft.pipeline} onChange={(event) => change({ pipeline: event.target.value })}>
              <PipelineOptions pipelines={pipelines.data ?? [{ name: draft.pipeline }]} />
            </Select>
          </Field>
          <RunModelFields
            pipeline={pipeline}
            value={model}
            onChange={pickModel}
            className="grow basis-44 sm:max-w-64"
          />
          {model !== builtin && (
            <BudgetField
              className="w-24"
              value={draft.budget_usd ?? undefined}
              onChange={(budget_usd) => change({ budget_usd })}
            />
          )}
          <div className="ml-auto flex gap-2">
            <PersonaPicker onPick={({ id, text, labels }) => change({ text, persona_id: id, labels })} />
            <Button
              look="primary"
              icon={ArrowRight}
              busy={start.isPending}
              onClick={run}
              aria-keyshortcuts="Control+Enter Meta+Enter"
            >
              Run
              <kbd aria-hidden className="font-sans text-xs font-normal max-sm:hidden">
                {shortcut}
              </kbd>
            </Button>
          </div>
          <p className="w-full text-xs text-muted">
            {modelNote(model, pipeline?.needs_model)}{" "}
            <Link to="/settings" className="link">
              {model === builtin ? "Add a model" : "Settings"}
            </Link>
          </p>
        </div>
      </div>
      <ErrorNotice error={start.error} />
      <Loaded query={pipelines}>
        {() =>
          pipeline && (
            <Section title={words(pipeline.name)} lead={pipeline.description}>
              <PipelineTrack name={pipeline.name} steps={pipeline.steps} />
            </Section>
          )
        }
      </Loaded>
    </Page>
  );
}

const isReal = (model: string | undefined): model is string => !!model && model !== builtin;

function modelNote(model: string, needsModel: boolean | undefined) {
  if (model !== builtin) return `The persona will be sent to ${list(splitPair(model).filter(isReal))}.`;
  if (needsModel) return "This pipeline needs a model: the built-in planner cannot fill all its roles.";
  return "The built-in planner is code, not a model, and needs no key.";
}
