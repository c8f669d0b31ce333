import { useMutation } from "@tanstack/react-query";
import { BookmarkCheck, BookmarkPlus, Check, Undo2 } from "lucide-react";
import { api, ask } from "@/api/client";
import type { Run } from "@/api/runs";
import { list, plural, words } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { Button } from "@/components/ui/Button";
import { Section } from "@/components/ui/Page";
import { useToast } from "@/components/ui/Toast";
import { agentAtFault, type Finding, type Review, reviewsOf } from "./reviews";

const longestMistake = 4000;

/** Lists the audit's findings if there are any, and then every review, the latest first. */
export function ReviewList({ run }: { run: Run }) {
  const audited = run.audit?.findings ?? [];
  const reviews = reviewsOf(run).toReversed();
  if (audited.length > 0) reviews.unshift({ id: "", by: "The audit", findings: audited, before: run.steps });
  return (
    <div className="flex flex-col gap-6">
      {reviews.map((review) => (
        <Section
          key={review.id}
          title={sentence(review)}
          lead={
            review.reviewerCount !== undefined &&
            `Merged from ${plural(review.reviewerCount, "reviewer")}, who cannot see each other.`
          }
          actions={<Verdict review={review} />}
        >
          {review.findings.length > 0 && (
            <ul className="divide-y border-t">
              {review.findings.map((finding) => (
                <FindingRow key={finding.target + textOf(finding)} finding={finding} review={review} />
              ))}
            </ul>
          )}
        </Section>
      ))}
    </div>
  );
}

function sentence({ by, findings }: Review) {
  const counts = ["critical", "major", "minor"].flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? `${count} ${severity}` : [];
  });
  return `${by} found ${counts.length > 0 ? `${list(counts)} ${findings.length > 1 ? "faults" : "fault"}` : "nothing"}`;
}

function Verdict({ review: { round, verdict } }: { review: Review }) {
  const passed = verdict === "pass";
  return (
    <>
      {round && <Badge>{round}</Badge>}
      {verdict && (
        <Badge tone={passed ? "accent" : "warn"} icon={passed ? Check : Undo2}>
          Verdict: {verdict}
        </Badge>
      )}
    </>
  );
}

const textOf = (finding: Finding) =>
  "messages" in finding ? [...new Set(finding.messages)].join("\n") : finding.message;

function FindingRow({ finding, review }: { finding: Finding; review: Review }) {
  const { severity, target } = finding;
  const reviewers = "reviewers" in finding && finding.reviewers;
  const author = agentAtFault(finding, review.before);
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-2 py-3 last:pb-0">
      <span className="w-16">
        <Badge tone={severity === "minor" ? "warn" : "danger"}>{severity}</Badge>
      </span>
      <div className="grow basis-64">
        <p className="whitespace-pre-line">{textOf(finding)}</p>
        <p className="text-xs text-muted">
          {reviewers && `${words(list(reviewers))} (${reviewers.length} of ${review.reviewerCount}) `}
          {target && <code>{target}</code>}
        </p>
      </div>
      {author && <AddToMistakes agent={author} text={textOf(finding).slice(0, longestMistake)} />}
    </li>
  );
}

function AddToMistakes({ agent, text }: { agent: string; text: string }) {
  const toast = useToast();
  const whose = `${words(agent).toLowerCase()}'s mistakes`;
  const add = useMutation({
    mutationFn: () =>
      ask(api.POST("/api/agents/{name}/mistakes", { params: { path: { name: agent } }, body: { text } })),
    onSuccess: ({ path }) => toast({ text: `Added to ${path}. Each new run tells this agent not to repeat it.` }),
    onError: ({ message }) => toast({ text: message, failed: true }),
  });
  return (
    <Button
      look="quiet"
      className="max-w-full"
      icon={add.isSuccess ? BookmarkCheck : BookmarkPlus}
      busy={add.isPending}
      onClick={() => add.mutate()}
    >
      <span className="truncate">{add.isSuccess ? `In ${whose}` : `Add to ${whose}`}</span>
    </Button>
  );
}
