import { Link } from "@tanstack/react-router";
import clsx from "clsx";
import type { Results } from "@/api/studies";
import { Badge } from "@/components/ui/Badge";
import { Contrasts } from "./Intervals";

/** Shows a study's name, progress and results. */
export function StudyCard({ results, className }: { results: Results; className: string }) {
  const { done, quota, analysed } = results.progress;
  return (
    <div className={clsx("flex flex-col gap-3", className)}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Link to="/studies/$id" params={{ id: results.study }} className="link font-medium">
          {results.name}
        </Link>
        {results.version > 1 && <Badge>Version {results.version}</Badge>}
        <Badge tone={results.interim ? "neutral" : "accent"}>
          {done} of {quota} done{results.interim && analysed > 0 && ", interim"}
        </Badge>
      </div>
      <p>
        <span className="font-semibold">{results.headline}.</span> {results.detail}
      </p>
      <Contrasts outcomes={results.outcomes} baseline={results.pipelines[0]} />
    </div>
  );
}
