import { Link } from "@tanstack/react-router";
import { Ellipsis } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { byId, type RunSummary } from "@/api/runs";
import { cost, count, modelName, moment } from "@/components/format";
import { StatusBadge } from "@/components/Status";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { useExport } from "@/components/useExport";
import { routeName } from "./flow";

const figure = "text-right whitespace-nowrap max-lg:hidden";

type Props = { runs: RunSummary[]; picked: string[]; onPick: (ids: string[]) => void };

export function RunTable({ runs, picked, onPick }: Props) {
  // A third tick replaces the second, so that one run can be held against several in turn.
  const toggle = (id: string) =>
    onPick(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked.slice(0, 1), id]);
  const [doomed, setDoomed] = useState<RunSummary>();
  const exporting = useExport();
  return (
    <div className="card px-5 pt-4 pb-1">
      <table className="data-table">
        <thead>
          <tr>
            <th>
              <span className="sr-only">Side by side</span>
            </th>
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
              <td>
                <input
                  type="checkbox"
                  aria-label={`Tick run ${run.id}`}
                  checked={picked.includes(run.id)}
                  onChange={() => toggle(run.id)}
                  className="block size-4 accent-accent"
                />
              </td>
              <td className="max-w-0">
                <Link
                  to="/runs/$id"
                  params={{ id: run.id }}
                  className="block truncate rounded-sm font-medium hover:text-accent"
                >
                  {run.persona.text.slice(0, 200)}
                </Link>
                <p className="truncate text-xs text-muted">
                  {run.parent && <span className="font-medium text-warn">Fork · </span>}
                  {moment(run.created_at)} · {modelName(run.model)}
                </p>
              </td>
              <td className="max-sm:hidden">
                <p className="max-w-44 truncate">{run.pipeline}</p>
                <p className="max-w-44 truncate text-xs text-muted">{routeName(run.skipped)}</p>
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
