import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api, ask, type Schemas } from "@/api/client";
import type { Connection } from "@/api/connections";
import { cost, count, duration, unknown } from "@/components/format";
import { ModelIdField, modelIn } from "@/components/ModelIdField";
import { formWords } from "@/components/requestForm";
import { Figure, Figures } from "@/components/ui/Figures";
import { FormDialog } from "@/components/ui/FormDialog";
import { Notice } from "@/components/ui/Notice";

type Props = { connection: Connection; defaultId?: string; onClose: () => void };

/** Makes one tiny real call each time that the user asks. Closing the dialog cancels a call that hangs. */
export function TestCallDialog({ connection, defaultId, onClose }: Props) {
  const inFlight = useRef<AbortController>(null);
  useEffect(() => () => inFlight.current?.abort(), []);
  const call = useMutation({
    mutationFn: (form: FormData) => {
      inFlight.current = new AbortController();
      const body = { model: modelIn(form, connection) };
      return ask(api.POST("/api/test-call", { body, signal: inFlight.current.signal }));
    },
  });

  return (
    <FormDialog
      title={`Test a call to ${connection.title}`}
      lead={`It asks one short question, with a schema. ${
        connection.local ? "That costs nothing here." : "You pay for it, usually less than a cent."
      }`}
      onClose={onClose}
      verb="Make the call"
      work={call}
      draft={`test call/${connection.name}`}
      // The dialog stays open with its findings, so the id stays too.
      onSubmit={(form) => call.mutateAsync(form).then(() => false)}
    >
      <ModelIdField connection={connection} defaultId={defaultId} />
      {call.data && <Findings trial={call.data} />}
    </FormDialog>
  );
}

function Findings({ trial }: { trial: Schemas["ConnectionTrial"] }) {
  const { calls, input_tokens: input, total_tokens: total, cost_usd: usd } = trial.usage;
  const counted = input !== null && total !== null;
  return (
    <div className="mt-4 flex flex-col gap-4 wrap-anywhere">
      <Verdict trial={trial} />
      {!!calls && (
        <Figures className="grid! grid-cols-2 gap-x-5! sm:grid-cols-3">
          <Figure label="Served model">{trial.served_model || unknown}</Figure>
          <Figure label="Time">{duration(trial.seconds)}</Figure>
          <Figure label="Tokens">{counted ? `${count(input)} in, ${count(total - input)} out` : unknown}</Figure>
          <Figure label="Cost" note={counted && usd === null && "Enter its price under Prices."}>
            {cost(usd)}
          </Figure>
          <Figure label="Thinks">{trial.thinks === null ? unknown : trial.thinks ? "Yes" : "No"}</Figure>
          <Figure label="Form of the request">{formWords(trial.form) || "As usual"}</Figure>
        </Figures>
      )}
      {trial.warnings?.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
    </div>
  );
}

function Verdict({ trial: { model, failure, follows_schema: followed } }: { trial: Schemas["ConnectionTrial"] }) {
  if (failure) {
    return (
      <Notice tone="danger" title={`The call to ${model} failed`}>
        {failure}
      </Notice>
    );
  }
  return followed ? (
    <Notice tone="accent" title={`${model} answered, and followed the schema`} />
  ) : (
    <Notice tone="warn" title={`${model} answered, but did not follow the schema`}>
      Turnout checks every reply, and asks again for one that breaks its schema. That costs a further call.
    </Notice>
  );
}
