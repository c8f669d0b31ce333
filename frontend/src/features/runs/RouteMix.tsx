import type { RunSummary } from "@/api/runs";
import { count } from "@/components/format";
import { ShareBar } from "@/components/ui/ShareBar";
import { Swatch, seriesColor } from "@/components/ui/Swatch";

/** How the listed runs were routed. */
export function RouteMix({ runs }: { runs: RunSummary[] }) {
  const skipped = runs.filter((run) => run.skipped.length > 0).length;
  const full = runs.filter((run) => run.skipped.length === 0 && run.status === "succeeded").length;
  const parts = [
    { name: "skipped a step", size: skipped, color: seriesColor(0) },
    { name: "ran every step", size: full, color: seriesColor(3) },
    { name: "did not reach the end", size: runs.length - skipped - full, color: seriesColor(1) },
  ].filter(({ size }) => size > 0);
  return (
    <div className="flex flex-col gap-2">
      <ShareBar parts={parts} className="h-2" />
      <ul className="flex flex-wrap gap-x-5 text-xs text-muted">
        {parts.map(({ name, size, color }) => (
          <li key={name} className="flex items-center gap-1.5">
            <Swatch color={color} /> {count(size)} {name}
          </li>
        ))}
      </ul>
    </div>
  );
}
