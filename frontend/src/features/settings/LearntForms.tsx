import { useMutation } from "@tanstack/react-query";
import { api, ask } from "@/api/client";
import type { Connection } from "@/api/connections";
import { learntWords } from "@/components/requestForm";
import { Button } from "@/components/ui/Button";
import { ErrorNotice } from "@/components/ui/Notice";

/** Says how requests are changed for each model of a connection, because its server needs that. */
export function LearntForms({ connection: { name, learnt } }: { connection: Connection }) {
  const forget = useMutation({
    mutationFn: (id: string) =>
      ask(api.DELETE("/api/connections/{name}/learnt", { params: { path: { name }, query: { id } } })),
  });
  const changes = Object.entries(learnt ?? {})
    .map(([id, needs]) => [id, learntWords(needs)] as const)
    .filter(([, words]) => words);
  if (changes.length === 0) return null;

  return (
    <div className="rounded-xl bg-sunken px-4 py-3">
      <p className="text-xs text-muted">
        These models needed their requests changed. Turnout remembers that for 7 days.
      </p>
      <ul>
        {changes.map(([id, words]) => (
          <li key={id} className="flex items-center justify-between gap-3">
            <span className="wrap-anywhere">
              <span className="font-medium">{id}</span>: {words}
            </span>
            <Button look="quiet" aria-label={`Forget what ${id} needs`} onClick={() => forget.mutate(id)}>
              Forget
            </Button>
          </li>
        ))}
      </ul>
      <ErrorNotice error={forget.error} />
    </div>
  );
}
