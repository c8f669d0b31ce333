import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Plus, Search } from "lucide-react";
import { builtin } from "@/api/connections";
import { DraftsNotice } from "@/components/DraftsNotice";
import { count, list, modelName, moment, plural } from "@/components/format";
import { ImportButton } from "@/components/ImportButton";
import { StatusBadge } from "@/components/Status";
import { buttonStyle } from "@/components/ui/Button";
import { Page } from "@/components/ui/Page";
import { Empty, Loaded } from "@/components/ui/States";
import { ProgressBar } from "./Progress";
import { type Experiment, experimentsQuery, finished, screenOf } from "./queries";

export function ExperimentsScreen() {
  const query = useQuery(experimentsQuery);
  const start = (
    <Link to="/experiments/new" className={buttonStyle("primary")}>
      <Plus />
      New experiment
    </Link>
  );
  return (
    <Page
      name="Experiments"
      headline={headline(query.data ?? [])}
      actions={
        <>
          <ImportButton />
          <Link to="/experiments/tune" className={buttonStyle()}>
            <Search />
            Find a better rule
          </Link>
          {!!query.data?.length && start}
        </>
      }
    >
      <DraftsNotice />
      <Loaded query={query}>
        {(experiments) =>
          experiments.length === 0 ? (
            <Empty title="No experiments yet" action={start}>
              Run the same personas through two pipelines, and see the difference with its interval. The built-in
              planner needs no key, and takes a second.
            </Empty>
          ) : (
            <ul className="card divide-y px-5">
              {experiments.map((experiment) => (
                <Entry key={experiment.id} experiment={experiment} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Page>
  );
}

function headline(experiments: Experiment[]) {
  if (experiments.length === 0) return "What did skipping save, and what did it cost in quality?";
  const running = experiments.filter(({ status }) => status === "running").length;
  return `${plural(experiments.length, "experiment")}${running > 0 ? `, ${count(running)} running` : ""}`;
}

export const designWords = ({ personas, repeats, arms, independent, growth, made_elsewhere }: Experiment) =>
  [
    made_elsewhere && "made elsewhere",
    plural(personas, "persona"),
    repeats > 1 && plural(repeats, "repeat"),
    independent && "independent runs",
    growth && "extended",
    list([...new Set(arms.map(({ model }) => (model === builtin ? "no model" : modelName(model))))]),
  ]
    .filter(Boolean)
    .join(" · ");

function Entry({ experiment }: { experiment: Experiment }) {
  const { name, status, progress } = experiment;
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-2 py-3">
      <div className="grow basis-64">
        <Link {...screenOf(experiment)} className="rounded-sm font-medium hover:text-accent">
          {experiment.arms.length === 1 ? `${name} alone` : name}
        </Link>
        <p className="text-xs text-muted">
          {moment(experiment.created_at)} · {designWords(experiment)}
          {experiment.imported && !experiment.made_elsewhere && " · imported"}
        </p>
      </div>
      <div className="w-44 text-xs text-muted tabular-nums">
        <ProgressBar experiment={experiment} />
        <p className="mt-1">
          {count(finished(experiment))} of {plural(progress.total, "run")}
          {progress.failed > 0 && `, ${count(progress.failed)} failed`}
        </p>
      </div>
      <div className="w-28 text-right">
        <StatusBadge status={status} />
      </div>
    </li>
  );
}
