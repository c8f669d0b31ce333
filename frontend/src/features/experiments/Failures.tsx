import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { runsQuery } from "@/api/runs";

const mostReasons = 3;

/** Says why the latest of an experiment's failed runs failed, with each reason once. */
export function Failures({ experiment }: { experiment: string }) {
  const failed = { experiment, status: "failed" } as const;
  const runs = useQuery(runsQuery(failed)).data ?? [];
  const byReason = new Map(runs.map((run) => [run.error, run]));
  return (
    <ul aria-label="Why runs failed" className="my-1 flex flex-col gap-1">
      {[...byReason.values()].slice(0, mostReasons).map(({ id, arm, error }) => (
        <li key={id} className="line-clamp-4 wrap-anywhere">
          <Link to="/runs/$id" params={{ id }} className="link">
            A run of {arm}
          </Link>
          : {error ?? "it gave no reason"}
        </li>
      ))}
      <li>
        <Link to="/runs" search={failed} className="link">
          See all the failed runs
        </Link>
      </li>
    </ul>
  );
}
