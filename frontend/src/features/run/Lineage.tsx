import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { GitFork } from "lucide-react";
import { type Run, runQuery, runsQuery, useIsGone } from "@/api/runs";
import { modelName, moment } from "@/components/format";
import { Disclosure } from "@/components/ui/Disclosure";
import { Changes } from "./fork/Changes";

/** What a fork changed. */
export function ForkNote({ run }: { run: Run }) {
  const isParentGone = useIsGone(run.parent);
  if (!run.fork) return null;
  return (
    <section aria-label="Fork" className="flex gap-3 rounded-xl bg-sunken px-4 py-3 print:hidden">
      <GitFork className="mt-[3px] text-muted" />
      <div className="grow">
        <p className="text-muted">
          This is a fork of{" "}
          {isParentGone ? (
            "a run that is no longer here"
          ) : (
            <Link to="/runs/$id" params={{ id: run.parent ?? "" }} className="link">
              the original run
            </Link>
          )}
          , and counts in no experiment.
        </p>
        <Changes changes={run.fork.changes} />
      </div>
    </section>
  );
}

/** The forks that were made of a run. */
export function Forks({ run }: { run: Run }) {
  const forks = useQuery(runsQuery({ parent: run.id })).data ?? [];
  if (forks.length === 0) return null;
  return (
    <Disclosure summary="Forks of this run, and runs beside it" className="border-t px-5 py-1.5">
      <ul className="flex flex-col gap-3 pb-1">
        {forks.map(({ id, created_at, pipeline, model, status }) => (
          <li key={id}>
            <Link to="/runs/$id" params={{ id }} search={{ tab: "beside", other: run.id }} className="link">
              {moment(created_at)}
            </Link>{" "}
            <span className="text-muted">{[pipeline, modelName(model), status].join(" · ")}</span>
            <ChangesOf id={id} />
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}

function ChangesOf({ id }: { id: string }) {
  const fork = useQuery(runQuery(id)).data?.fork;
  return fork && <Changes changes={fork.changes} />;
}
