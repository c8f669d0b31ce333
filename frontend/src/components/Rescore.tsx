import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { api, ask } from "@/api/client";
import { refresh } from "@/api/live";
import { byId } from "@/api/runs";
import { count, plural } from "./format";
import { Button } from "./ui/Button";
import { ErrorNotice, Notice } from "./ui/Notice";
import { useToast } from "./ui/Toast";

/** Offers to rescore an experiment or a run, if another version of the audit than today's scored any of its runs. */
export function Rescore({ id }: { id: string }) {
  const toast = useToast();
  const queries = useQueryClient();
  // The count follows the database, so it shows how far a rescore has come, also one that a command runs.
  const standing = useQuery({
    queryKey: ["audit standing", id],
    queryFn: () => ask(api.GET("/api/rescore/{id}", byId(id))),
  }).data;
  const rescore = useMutation({
    mutationFn: () => ask(api.POST("/api/rescore/{id}", byId(id))),
    onSuccess: async ({ sentence }) => {
      toast({ text: sentence });
      await refresh(queries);
    },
  });
  if (!standing?.other) return null;

  const { runs, other, mixed, version } = standing;
  const scored = runs === 1 ? "this run" : `${other < runs ? `${count(other)} of ` : ""}${plural(runs, "run")}`;
  const title = rescore.isPending
    ? `Rescoring: ${plural(other, "run")} to go`
    : `Another version of the audit scored ${scored}`;
  const button = (
    <Button icon={RefreshCw} busy={rescore.isPending} onClick={() => rescore.mutate()}>
      Rescore
    </Button>
  );
  return (
    <>
      <Notice tone="warn" title={title} actions={button}>
        {mixed && "Scores of two versions cannot be compared, so the comparison leaves them all out. "}
        Rescoring uses today's audit, version {version}. It calls no model, and each run keeps a note of its earlier
        score.
      </Notice>
      <ErrorNotice error={rescore.error} />
    </>
  );
}
