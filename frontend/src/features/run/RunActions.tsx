import { useMutation } from "@tanstack/react-query";
import { Columns2, Download, Square } from "lucide-react";
import { api, ask } from "@/api/client";
import { byId, type Run, type RunSummary, useFork } from "@/api/runs";
import { Button } from "@/components/ui/Button";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { useToast } from "@/components/ui/Toast";
import { useExport } from "@/components/useExport";

type Props = { run: Run; partner: RunSummary | undefined; onBeside: () => void };

export function RunActions({ run, partner, onBeside }: Props) {
  const toast = useToast();
  const onError = (error: Error) => toast({ text: error.message, failed: true });
  const exporting = useExport();
  const fork = useFork(run.id, onBeside);
  const other = run.pipeline === "sequential" ? "hierarchical" : "sequential";

  if (run.status === "running") return <CancelButton run={run} />;
  return (
    <>
      {partner ? (
        <Menu
          trigger={
            <Button icon={Download} busy={exporting.isPending}>
              Export
            </Button>
          }
        >
          <MenuItem onSelect={() => exporting.mutate({ ids: [run.id] })}>This run</MenuItem>
          <MenuItem onSelect={() => exporting.mutate({ ids: [run.id, partner.id] })}>Both runs</MenuItem>
        </Menu>
      ) : (
        <Button icon={Download} busy={exporting.isPending} onClick={() => exporting.mutate({ ids: [run.id] })}>
          Export
        </Button>
      )}
      {run.status === "succeeded" && (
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

export function CancelButton({ run }: { run: Run }) {
  const toast = useToast();
  const cancel = useMutation({
    mutationFn: () => ask(api.POST("/api/runs/{id}/cancel", byId(run.id))),
    onError: (error) => toast({ text: error.message, failed: true }),
  });
  return (
    <Button icon={Square} busy={cancel.isPending} onClick={() => cancel.mutate()}>
      Cancel
    </Button>
  );
}
