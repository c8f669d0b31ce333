import { Check, Hand, Undo2, X } from "lucide-react";
import { useState } from "react";
import { api, ask, type Schemas } from "@/api/client";
import { byId, type Run, type Span, useStartRun } from "@/api/runs";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { useDraft } from "@/components/ui/draft";
import { Field, Textarea } from "@/components/ui/Field";
import { ErrorNotice, Notice } from "@/components/ui/Notice";

type Decision = Schemas["Answer"]["decision"];

const verbs = { approve: "approved it", reject: "rejected it", send_back: "sent it back" };
const tones = { approve: "accent", reject: "danger", send_back: "neutral" } as const;

/** A rejection is final, so there is nothing to retry. */
export const wasRejected = (run: Run) =>
  run.steps.some(({ status, question }) => status === "failed" && question?.answer);

/** Shows the answers that people have given, and the questions that the run is still waiting on. */
export function Approvals({ run }: { run: Run }) {
  return run.steps.map((span) => {
    const answer = span.question?.answer;
    if (answer) {
      return (
        <Notice key={span.id} tone={tones[answer.decision]} title={`A person ${verbs[answer.decision]}.`}>
          {answer.comment}
        </Notice>
      );
    }
    return span.question && span.status === "waiting" && <Question key={span.id} run={run} span={span} />;
  });
}

function Question({ run, span }: { run: Run; span: Span }) {
  const [comment, setComment] = useDraft(`comment/${run.id}/${span.id}`, "");
  const [rejecting, setRejecting] = useState(false);
  const answer = useStartRun((decision: Decision) =>
    ask(api.POST("/api/runs/{id}/answer", { ...byId(run.id), body: { question: span.id, decision, comment } })),
  );
  const give = (decision: Decision) => ({
    busy: answer.isPending && answer.variables === decision,
    onClick: () => answer.isPending || answer.mutate(decision),
  });
  const canSendBack = span.question?.can_send_back;

  return (
    <section aria-label="Your decision" className="card flex flex-col gap-4 border-warn/50! p-5 print:hidden">
      <h2 className="flex gap-3 text-base font-semibold whitespace-pre-line">
        <Hand className="mt-1 text-warn" />
        {span.question?.text}
      </h2>
      {run.imported || run.status !== "waiting" ? (
        <p className="text-muted">
          {run.imported
            ? "An imported run cannot be answered."
            : "You can answer once the run's other steps have ended."}
        </p>
      ) : (
        <>
          <Field label={canSendBack ? "Comment (to send it back, say what should change)" : "Comment"}>
            <Textarea rows={2} maxLength={10_000} value={comment} onChange={({ target }) => setComment(target.value)} />
          </Field>
          <div className="flex flex-wrap items-center gap-2">
            <Button look="primary" icon={Check} {...give("approve")}>
              Approve
            </Button>
            {canSendBack && (
              <Button icon={Undo2} {...give("send_back")}>
                Send back
              </Button>
            )}
            <Button icon={X} onClick={() => setRejecting(true)}>
              Reject…
            </Button>
            {canSendBack && run.usage.calls === 0 && (
              <span className="text-xs text-muted">Only a model can act on a comment, and none has run here.</span>
            )}
          </div>
          <ErrorNotice error={answer.error} />
          {rejecting && (
            <Confirm
              title="Reject this work?"
              verb="Reject"
              action={() => answer.mutateAsync("reject")}
              onClose={() => setRejecting(false)}
            >
              This cannot be undone. Unless the pipeline can do without the work, the run ends as failed.
            </Confirm>
          )}
        </>
      )}
    </section>
  );
}
