import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import clsx from "clsx";
import { GitFork } from "lucide-react";
import { useEffect, useState } from "react";
import { api, ask, type Schemas } from "@/api/client";
import { notLive } from "@/api/live";
import { byId, pinnedQuery, type Run, useFork } from "@/api/runs";
import { BudgetField } from "@/components/BudgetField";
import { words } from "@/components/format";
import { ModelSelect } from "@/components/ModelSelect";
import type { ForkStart } from "@/components/trace/actions";
import { Button } from "@/components/ui/Button";
import { Dialog, DialogActions } from "@/components/ui/Dialog";
import { discardDraft, useDraft } from "@/components/ui/draft";
import { Field, Select } from "@/components/ui/Field";
import { Notice } from "@/components/ui/Notice";
import { Loaded, Loading } from "@/components/ui/States";
import { hasUnreadable } from "./OutputEditor";
import { Preview } from "./Preview";
import { StepChanges, stepsIn } from "./StepChanges";

type Props = { run: Run; start: ForkStart; onClose: () => void };

const typingPause = 250;

/** The dialog that forks a run. Before it starts the fork, it shows which calls will be new. */
export function ForkDialog(props: Props) {
  const lead = "A fork is a new run that takes this one's replies wherever its requests are the same.";
  return (
    <Dialog title="Fork this run" lead={lead} wide onClose={props.onClose}>
      <Loaded query={useQuery(pinnedQuery(props.run))}>
        {(pipeline) => <ForkForm {...props} pipeline={pipeline} />}
      </Loaded>
    </Dialog>
  );
}

function ForkForm({ run, start, onClose, pipeline }: Props & { pipeline: Schemas["PinnedPipeline"] }) {
  const navigate = useNavigate();
  const steps = stepsIn(pipeline.steps);
  // Each way into the dialog has its own draft, so that "call this step" never brings an edit of another with it.
  const key = `fork/${run.id}/${JSON.stringify(start)}`;
  const [name, setName] = useDraft(`${key}/step`, start.step ?? "");
  const step = steps.find((each) => each.step.name === name)?.step;
  const [first] = useState<Schemas["Fork"]>(() =>
    start.change === "route" ? { forced: { [name]: !run.routing_decisions[name]?.called } } : {},
  );
  const [draft, setDraft] = useDraft(`${key}/changes`, first);
  const [budget, setBudget] = useDraft<number>(`${key}/budget`);
  const { preview, current } = usePreview(run, draft);
  const fork = useFork(run.id, async ({ id }) => {
    await navigate({ to: "/runs/$id", params: { id }, search: { tab: "beside", other: run.id } });
    discardDraft(key);
  });

  return (
    <>
      <div className="grid gap-6 sm:grid-cols-2">
        <div className="flex flex-col gap-3">
          <Field label="Step">
            <Select autoFocus value={step?.name ?? ""} onChange={({ target }) => setName(target.value)}>
              <option value="">The whole run</option>
              {steps.map(({ step: { name }, depth }) => (
                <option key={name} value={name}>
                  {"\u2003".repeat(depth) + words(name)}
                </option>
              ))}
            </Select>
          </Field>
          {step ? (
            <StepChanges
              key={name}
              {...{ run, step, draft }}
              prompt={pipeline.prompts[name]}
              start={name === start.step ? start : {}}
              onChange={setDraft}
            />
          ) : (
            <Field
              label="The run's model"
              hint="It serves each agent that names none. Pick a step to change its route, output, prompt or model."
            >
              <ModelSelect
                value={draft.model ?? run.model}
                onChange={(model) => setDraft({ ...draft, model: model === run.model ? undefined : model })}
              />
            </Field>
          )}
        </div>
        <section aria-label="Preview" aria-busy={!current} className="sm:border-l sm:pl-6">
          <div className={clsx(!current && "text-muted")}>
            {preview.error && <Notice tone="danger">{preview.error.message}</Notice>}
            {!preview.error && (preview.data ? <Preview preview={preview.data} /> : <Loading />)}
          </div>
          {Boolean(preview.data?.cost_usd) && <BudgetField className="mt-4 w-40" value={budget} onChange={setBudget} />}
        </section>
      </div>
      <DialogActions error={fork.error} draft={key} onClose={onClose}>
        <Button
          look="primary"
          icon={GitFork}
          busy={fork.isPending}
          disabled={!current || !preview.data?.changes.length || preview.isError}
          onClick={() => fork.mutate({ ...draft, budget_usd: preview.data?.cost_usd ? budget : undefined })}
        >
          Run the fork
        </Button>
      </DialogActions>
    </>
  );
}

/** Fetches the fork's preview after a pause in typing. The fork must not be started until `current` is true. */
function usePreview(run: Run, draft: Schemas["Fork"]) {
  const [body, setBody] = useState(hasUnreadable(draft) ? {} : draft);
  useEffect(() => {
    if (hasUnreadable(draft)) return;
    const timer = setTimeout(() => setBody(draft), typingPause);
    return () => clearTimeout(timer);
  }, [draft]);
  const preview = useQuery({
    queryKey: ["fork preview", run.id, body],
    queryFn: () => ask(api.POST("/api/runs/{id}/fork/preview", { ...byId(run.id), body })),
    placeholderData: keepPreviousData,
    retry: false,
    gcTime: 0,
    ...notLive,
  });
  return { preview, current: body === draft && !preview.isFetching };
}
