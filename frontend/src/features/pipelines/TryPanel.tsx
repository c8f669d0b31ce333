import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Play } from "lucide-react";
import { appQuery } from "@/api/app";
import { api, ask } from "@/api/client";
import { builtin } from "@/api/connections";
import { hasPlan, type Run, useStartRun } from "@/api/runs";
import { list, words } from "@/components/format";
import { ModelSelect } from "@/components/ModelSelect";
import { StatusBadge } from "@/components/Status";
import { unknownAttemptsIn } from "@/components/trace/calls";
import { SlowCallsOfRun } from "@/components/trace/SlowCalls";
import { UsageFigures } from "@/components/trace/UsageFigures";
import { Button } from "@/components/ui/Button";
import { Field } from "@/components/ui/Field";
import { Figures } from "@/components/ui/Figures";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Value } from "@/components/ui/Value";
import { useComposing } from "./composing";
import { PersonaField, usePersona } from "./PersonaField";
import { keysIn } from "./steps";

/** Runs the pipeline on one persona, while the canvas shows the run's route. */
export function TryPanel({ run, onStarted }: { run?: Run; onStarted: (run: Run) => void }) {
  const { name, file, check, model: chosen, setModel } = useComposing();
  const { text } = usePersona();
  const defaultModel = useQuery(appQuery).data?.default_model;
  const model = chosen ?? defaultModel ?? builtin;
  const start = useStartRun(async () => {
    await file.flush();
    return ask(api.POST("/api/runs", { body: { text, pipeline: name, model } }));
  }, onStarted);
  const lacksModel = model === builtin && check.data?.needs_model;

  return (
    <div className="flex flex-col gap-3">
      <PersonaField />
      <div className="flex items-end gap-2">
        <Field label="Model" className="grow">
          <ModelSelect value={model} onChange={setModel} />
        </Field>
        <Button
          look="primary"
          icon={Play}
          busy={start.isPending || run?.status === "running"}
          disabled={lacksModel}
          onClick={() => start.mutate(undefined)}
        >
          Run it
        </Button>
      </div>
      {lacksModel && (
        <Notice>
          Some of these agents need a real model. Choose one above, or{" "}
          <Link to="/settings" className="link">
            add a connection
          </Link>
          .
        </Notice>
      )}
      <ErrorNotice error={start.error} />
      {run && <TryResult run={run} />}
    </div>
  );
}

function TryResult({ run }: { run: Run }) {
  const skipped = (run.skipped ?? []).map(words);
  const result = hasPlan(run) ? keysIn(run.result).summary : run.result;
  return (
    <section aria-label="The try" className="flex flex-col gap-3 border-t pt-3">
      <p role="status" className="flex flex-wrap items-center gap-2">
        <StatusBadge status={run.status} />
        {run.status === "succeeded" && (skipped.length > 0 ? `It skipped ${list(skipped)}.` : "It skipped no step.")}
        <Link to="/runs/$id" params={{ id: run.id }} className="link ml-auto">
          Open the run
        </Link>
      </p>
      <SlowCallsOfRun run={run} />
      {run.error && <Notice tone="danger">{run.error}</Notice>}
      {!!run.usage.calls && (
        <Figures>
          <UsageFigures usage={run.usage} seconds={run.seconds} attempts={unknownAttemptsIn(run)} />
        </Figures>
      )}
      {result != null && <Value value={result} />}
    </section>
  );
}
