import { useMutation } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Square } from "lucide-react";
import { api, ask } from "@/api/client";
import { byId, type Run } from "@/api/runs";
import { Button, buttonStyle } from "@/components/ui/Button";
import { useToast } from "@/components/ui/Toast";

/** Cancels a run. One that belongs to an experiment can be stopped only together with it, so this leads there. */
export function CancelButton({ run, label = "Cancel" }: { run: Run; label?: string }) {
  const toast = useToast();
  const cancel = useMutation({
    mutationFn: () => ask(api.POST("/api/runs/{id}/cancel", byId(run.id))),
    onError: (error) => toast({ text: error.message, failed: true }),
  });
  if (run.experiment) {
    return (
      <Link to="/experiments/$id" params={{ id: run.experiment }} className={buttonStyle()}>
        Cancel in its experiment
      </Link>
    );
  }
  return (
    <Button icon={Square} busy={cancel.isPending} onClick={() => cancel.mutate()}>
      {label}
    </Button>
  );
}
