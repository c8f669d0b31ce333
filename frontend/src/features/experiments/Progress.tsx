import { useMutation, useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { CircleSlash, Pause } from "lucide-react";
import { useState } from "react";
import { useIsAnswering } from "@/api/answering";
import { api, ask } from "@/api/client";
import { byId } from "@/api/runs";
import { cost, count, plural, wait } from "@/components/format";
import { ResumeForm, type Resumption } from "@/components/ResumeForm";
import { statuses } from "@/components/Status";
import { SlowCalls } from "@/components/trace/SlowCalls";
import { Button, buttonStyle } from "@/components/ui/Button";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { ShareBar } from "@/components/ui/ShareBar";
import { Failures } from "./Failures";
import { type Experiment, finished, resume } from "./queries";

type Props = { experiment: Experiment };

export function ProgressBar({ experiment }: Props) {
  const { succeeded, waiting, failed, total } = experiment.progress;
  const parts = [
    { name: "Succeeded", size: succeeded, color: "var(--color-series-1)" },
    { name: "Waiting", size: waiting, color: "var(--color-series-2)" },
    { name: "Failed", size: failed, color: "var(--color-danger)" },
    { name: "To come", size: total - finished(experiment), color: "var(--color-line)" },
  ];
  return <ShareBar className="h-2" parts={parts.filter(({ size }) => size > 0)} />;
}

/** Shows an experiment's progress, and the buttons that pause or resume it. It shows nothing once all has succeeded. */
export function Progress({ experiment }: Props) {
  const isAnswering = useIsAnswering();
  if (experiment.status === "running" && !isAnswering)
    return <Notice>It was last seen after {runsDone(experiment)}.</Notice>;
  if (experiment.status === "running") return <Running experiment={experiment} />;
  if (experiment.status === "succeeded") return null;
  if (experiment.status !== "waiting") return <Stopped experiment={experiment} />;
  const answer = (
    <Link to="/runs" search={{ status: "waiting", experiment: experiment.id }} className={buttonStyle()}>
      See the waiting runs
    </Link>
  );
  return (
    <Notice tone="warn" actions={answer}>
      Waiting for a person's answer: {plural(experiment.progress.waiting, "run")}.
    </Notice>
  );
}

const runsDone = (experiment: Experiment) =>
  `${count(finished(experiment))} of ${plural(experiment.progress.total, "run")}`;

function Running({ experiment }: Props) {
  const { id, progress, budget_usd } = experiment;
  const pause = useMutation({ mutationFn: () => ask(api.POST("/api/experiments/{id}/pause", byId(id))) });
  const cancel = useMutation({ mutationFn: () => ask(api.POST("/api/experiments/{id}/cancel", byId(id))) });
  const left =
    finished(experiment) === progress.total
      ? "Taking your measures"
      : progress.seconds_left == null
        ? "The time left shows once a run has ended"
        : `About ${wait(progress.seconds_left)} left`;
  const lead = [
    pause.isSuccess ? "Pausing, once the calls in flight have finished" : left,
    progress.failed > 0 && `${count(progress.failed)} failed`,
    experiment.tier === "flex" && "on the flex tier",
    budget_usd != null && `budget ${cost(budget_usd)}`,
  ];
  const actions = (
    <>
      <Button icon={Pause} busy={pause.isPending || pause.isSuccess} onClick={() => pause.mutate()}>
        Pause
      </Button>
      <Button icon={CircleSlash} busy={cancel.isPending} onClick={() => cancel.mutate()}>
        Cancel
      </Button>
    </>
  );
  return (
    <Section title={`${runsDone(experiment)} done`} lead={lead.filter(Boolean).join(" · ")} actions={actions}>
      <ProgressBar experiment={experiment} />
      <Delays experiment={experiment} />
      <ErrorNotice error={cancel.error ?? pause.error} />
    </Section>
  );
}

/** Slow calls come and go every second. Their place never shrinks, so that the page below them stays still. */
function Delays({ experiment: { id, started_at } }: Props) {
  const slow = useQuery({
    queryKey: ["slow calls", id, started_at],
    queryFn: () => ask(api.GET("/api/experiments/{id}/slow-calls", byId(id))),
  }).data;
  const [minHeight, setMinHeight] = useState(0);
  if (!slow || (slow.count === 0 && minHeight === 0)) return null;
  return (
    <div ref={(place) => void (place && setMinHeight(place.offsetHeight))} style={{ minHeight }}>
      {slow.count === 0 ? <p className="text-muted">No call is slow just now.</p> : <SlowCalls {...slow} />}
    </div>
  );
}

function Stopped({ experiment }: Props) {
  const { id, status, progress, error } = experiment;
  const failed = status === "failed";
  const again = useMutation({
    mutationFn: (change: Resumption) => resume(id, { retry_failed: failed, ...change }),
  });
  const reason = error && error !== status ? error : undefined;
  const title = failed
    ? progress.failed > 0
      ? `${count(progress.failed)} of ${plural(progress.total, "run")} failed`
      : "A judge failed"
    : `${statuses[status].label} after ${runsDone(experiment)}`;
  // The runs of an imported experiment never go on, but the models that measure them may.
  const canResume =
    !experiment.imported || (finished(experiment) === progress.total && !!experiment.measures && !!error);
  const lastWord = experiment.made_elsewhere
    ? "The runs were made elsewhere, so Turnout cannot retry them."
    : "An imported experiment is never resumed.";
  const actions = canResume && (
    <ResumeForm
      id={experiment.id}
      budget={{ label: "Budget in all, USD", usd: experiment.budget_usd }}
      cutOffAt={experiment.cut_off ? (experiment.max_tokens ?? 0) : undefined}
      retryLabel={failed ? "Retry failed" : undefined}
      linksToSettings={experiment.fix_in_settings}
      onFlex={experiment.tier === "flex"}
      busy={again.isPending}
      onResume={again.mutateAsync}
    />
  );
  return (
    <>
      <Notice tone={statuses[status].tone} title={title} actions={actions}>
        {reason && <p>{reason}</p>}
        {progress.failed > 0 && <Failures experiment={id} />}
        {canResume ? "No finished call will be sent again." : lastWord}
      </Notice>
      <ErrorNotice error={again.error} />
    </>
  );
}
