import { Columns2, GitFork } from "lucide-react";
import { hasPlan, type Run, type RunSummary, useFork } from "@/api/runs";
import { CancelButton } from "@/components/CancelButton";
import { ExportMenu } from "@/components/ExportMenu";
import { Button } from "@/components/ui/Button";
import { useToast } from "@/components/ui/Toast";

type Props = { run: Run; partner: RunSummary | undefined; onBeside: () => void; onFork?: () => void };

export function RunActions({ run, partner, onBeside, onFork }: Props) {
  const toast = useToast();
  const onError = (error: Error) => toast({ text: error.message, failed: true });
  const fork = useFork(run.id, onBeside);
  const other = run.pipeline === "sequential" ? "hierarchical" : "sequential";

  if (run.status === "running") return <CancelButton run={run} />;
  return (
    <>
      <ExportMenu query={{ ids: [run.id] }} />
      {onFork && (
        <Button icon={GitFork} onClick={onFork}>
          Fork…
        </Button>
      )}
      {run.status === "succeeded" && (partner || (onFork && hasPlan(run))) && (
        <Button
          look={partner ? "plain" : "primary"}
          icon={Columns2}
          busy={fork.isPending}
          onClick={partner ? onBeside : () => fork.mutate({ pipeline: other }, { onError })}
        >
          {partner ? `See it beside ${partner.pipeline}` : `Run ${other} beside it`}
        </Button>
      )}
    </>
  );
}
