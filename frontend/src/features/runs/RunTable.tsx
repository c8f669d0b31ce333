import { Link } from "@tanstack/react-router";
import { Ellipsis } from "lucide-react";
import { type Dispatch, memo, type SetStateAction, useCallback, useState } from "react";
import { api, ask } from "@/api/client";
import { byId, type RunSummary } from "@/api/runs";
import { cost, count, modelName, moment } from "@/components/format";
import { StatusBadge } from "@/components/Status";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { MenuItem, RowMenu } from "@/components/ui/Menu";
import { useExport } from "@/components/useExport";
import { routeName } from "./flow";

const figure = "text-right whitespace-nowrap max-lg:hidden";

type Props = { runs: RunSummary[]; busy: boolean; picked: string[]; onPick: Dispatch<SetStateAction<string[]>> };

export function RunTable({ runs, busy, picked, onPick }: Props) {
  // A third tick replaces the second, so that one run can be compared with several in turn.
  const onTick = useCallback(
    (id: string) =>
      onPick((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids.slice(0, 1), id])),
    [onPick],
  );
  const [toDelete, setToDelete] = useState<RunSummary>();
  const exporting = useExport();
  const latestAudit = runs.reduce((latest, run) => Math.max(latest, run.audit_version ?? 0), 0);
  return (
    <div className="card px-5 pt-4 pb-1">
      <table aria-busy={busy} className="data-table table-fixed">
        <thead>
          <tr>
            <th className="w-4">
              <span className="sr-only">Side by side</span>
            </th>
            <th>Persona</th>
            <th className="w-44 max-sm:hidden">Pipeline</th>
            <th className="w-36">Status</th>
            <th className={`w-22 ${figure}`}>Tokens</th>
            <th className={`w-24 ${figure}`}>Cost</th>
            <th className={`w-14 ${figure}`} title="A score rests on unconfirmed facts, unless its run says otherwise">
              Audit
            </th>
            <th className="w-9">
              <span className="sr-only">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody className="[&_td]:py-2.5 [&_td]:align-middle">
          {runs.map((run) => (
            <Row
              key={run.id}
              run={run}
              latestAudit={latestAudit}
              ticked={picked.includes(run.id)}
              onTick={onTick}
              onExport={exporting.mutate}
              onDelete={setToDelete}
            />
          ))}
        </tbody>
      </table>
      {toDelete && (
        <Confirm
          title="Delete this run?"
          verb="Delete"
          action={() => ask(api.DELETE("/api/runs/{id}", byId(toDelete.id)))}
          onClose={() => setToDelete(undefined)}
        >
          The {toDelete.pipeline} run of {moment(toDelete.created_at)} will be erased. This cannot be undone.
        </Confirm>
      )}
    </div>
  );
}

type RowProps = {
  run: RunSummary;
  /** The highest version of the audit in the table. Scores of a lower one cannot stand in the same column. */
  latestAudit: number;
  ticked: boolean;
  onTick: (id: string) => void;
  onExport: (query: { ids: string[] }) => void;
  onDelete: (run: RunSummary) => void;
};

const Row = memo(({ run, latestAudit, ticked, onTick, onExport, onDelete }: RowProps) => (
  <tr>
    <td>
      <input
        type="checkbox"
        aria-label={`Tick run ${run.id}`}
        checked={ticked}
        onChange={() => onTick(run.id)}
        className="block size-4 accent-accent"
      />
    </td>
    <td>
      <Link to="/runs/$id" params={{ id: run.id }} className="block truncate rounded-sm font-medium hover:text-accent">
        {run.persona.text.slice(0, 200)}
      </Link>
      <p className="truncate text-xs text-muted">
        {run.parent && <span className="font-medium text-warn">Fork · </span>}
        {run.made_elsewhere && <span className="font-medium">Made elsewhere · </span>}
        {moment(run.created_at)} · {modelName(run.model)}
      </p>
    </td>
    <td className="max-sm:hidden">
      <p className="truncate">{run.pipeline}</p>
      <p className="truncate text-xs text-muted">{routeName(run)}</p>
    </td>
    <td>
      <StatusBadge status={run.status} />
    </td>
    <td className={figure}>{count(run.usage.total_tokens)}</td>
    <td className={figure}>{cost(run.usage.cost_usd)}</td>
    <td className={figure}>
      {run.audit_score === null ? (
        <span className="text-muted">none</span>
      ) : run.audit_version === latestAudit ? (
        count(run.audit_score)
      ) : (
        <span className="text-muted" title="An older audit scored it. Open the run to see that score, or to rescore it">
          older
        </span>
      )}
    </td>
    <td className="pl-2!">
      <RowMenu
        trigger={<Button look="quiet" icon={Ellipsis} className="-mr-3" aria-label={`Actions for run ${run.id}`} />}
      >
        <MenuItem onSelect={() => onExport({ ids: [run.id] })}>Export as JSON</MenuItem>
        <MenuItem onSelect={() => onDelete(run)}>Delete…</MenuItem>
      </RowMenu>
    </td>
  </tr>
));
