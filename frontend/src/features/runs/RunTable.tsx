import { Link } from "@tanstack/react-router";
import { Ellipsis } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { byId, type RunSummary } from "@/api/runs";
import { cost, count, list, modelName, moment } from "@/components/format";
import { StatusBadge } from "@/components/Status";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { useExport } from "@/components/useExport";

const figure = "text-right whitespace-nowrap max-lg:hidden";

export function RunTable({ runs }: { runs: RunSummary[] }) {
  const [doomed, setDoomed] = useState<RunSummary>();
  const exporting = useExport();
  return (
    <div className="card px-5 pt-4 pb-1">
      <table className="data-table">
        <thead>
          <tr>
            <th className="w-full">Persona</th>
            <th className="max-sm:hidden">Pipeline</th>
            <th>Status</th>
            <th className={figure}>Tokens</th>
            <th className={figure}>Cost</th>
            <th className={figure}>Audit</th>
            <th>
              <span className="sr-only">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody className="[&_td]:py-2.5 [&_td]:align-middle">
          {runs.map((run) => (
            <tr key={run.id}>
              <td className="max-w-0">
                <Link
                  to="/runs/$id"
                  params={{ id: run.id }}
                  className="block truncate rounded-sm font-medium hover:text-accent"
                >
                  {run.persona.text.slice(0, 200)}
                </Link>
                <p className="truncate text-xs text-muted">
                  {moment(run.created_at)} · {modelName(run.model)}
                  {run.parent && " · fork"}
                </p>
              </td>
              <td className="max-sm:hidden">
                <p className="max-w-44 truncate">{run.pipeline}</p>
                <p className="max-w-44 truncate text-xs text-muted">
                  {run.skipped.length > 0 ? `skipped ${list(run.skipped).replaceAll("_", " ")}` : "skipped nothing"}
                </p>
              </td>
              <td>
                <StatusBadge status={run.status} />
              </td>
              <td className={figure}>{count(run.usage.total_tokens)}</td>
              <td className={figure}>{cost(run.usage.cost_usd)}</td>
              <td className={figure}>
                {run.audit_score === null ? <span className="text-muted">none</span> : count(run.audit_score)}
              </td>
              <td className="pl-2!">
                <Menu
                  trigger={
                    <Button look="quiet" icon={Ellipsis} className="-mr-3" aria-label={`Actions for run ${run.id}`} />
                  }
                >
                  <MenuItem onSelect={() => exporting.mutate({ ids: [run.id] })}>Export as JSON</MenuItem>
                  <MenuItem onSelect={() => setDoomed(run)}>Delete…</MenuItem>
                </Menu>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {doomed && (
        <Confirm
          title="Delete this run?"
          verb="Delete"
          action={() => ask(api.DELETE("/api/runs/{id}", byId(doomed.id)))}
          onClose={() => setDoomed(undefined)}
        >
          The {doomed.pipeline} run of {moment(doomed.created_at)} will be erased. This cannot be undone.
        </Confirm>
      )}
    </div>
  );
}
