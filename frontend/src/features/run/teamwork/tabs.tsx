import type { Run } from "@/api/runs";
import type { Tab } from "@/components/ui/Tabs";
import { ReviewList } from "./ReviewList";
import { RunMeasures } from "./RunMeasures";
import { reviewsOf } from "./reviews";
import { Tasks } from "./Tasks";

const hasTeam = (run: Run) => run.steps.some(({ kind, decision }) => kind === "team" && decision?.called);

/** Returns the tab to show by default while a team is working. */
export const liveTab = (run: Run) => (run.status === "running" && hasTeam(run) ? "team" : undefined);

/** Returns the tabs about teams, reviews and measures that apply to a run. */
export function teamworkTabs(run: Run, onOpen: (spanId: string) => void): Tab[] {
  const reviewed = reviewsOf(run).length > 0 || Boolean(run.audit?.findings.length);
  return [
    ...(hasTeam(run) ? [{ id: "team", label: "Team", content: <Tasks run={run} onOpen={onOpen} /> }] : []),
    ...(reviewed ? [{ id: "reviews", label: "Reviews", content: <ReviewList run={run} /> }] : []),
    // These measures are counted in a trace, which a run from elsewhere lacks.
    ...(run.made_elsewhere ? [] : [{ id: "measures", label: "Measures", content: <RunMeasures run={run} /> }]),
  ];
}
