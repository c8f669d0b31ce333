import type { Schemas } from "@/api/client";
import { count, moment, unknown, words } from "@/components/format";
import { formWords } from "@/components/requestForm";
import { Badge } from "@/components/ui/Badge";
import { Disclosure } from "@/components/ui/Disclosure";
import { Figure, Figures } from "@/components/ui/Figures";
import { Notice } from "@/components/ui/Notice";
import { prettyJson, Verbatim } from "@/components/ui/Verbatim";
import { failedAttempts, messageText, unknownAttemptsOf } from "./calls";
import { UsageFigures } from "./UsageFigures";

/** Exactly what one call sent and received, and what it took. */
export function CallDetail({ call }: { call: Schemas["ModelCall"] }) {
  const { request, reply, usage } = call;
  const failures = failedAttempts(call);
  const form = formWords(call.form);
  return (
    <div className="flex flex-col gap-4">
      <Figures>
        <Figure label="Served model">{reply?.served_model || unknown}</Figure>
        <UsageFigures usage={usage} seconds={call.seconds} attempts={unknownAttemptsOf(call)} />
        <Figure label="Sent">{moment(call.sent_at)}</Figure>
      </Figures>
      <p className="text-xs text-muted tabular-nums">
        Tokens in: {count(usage.input_tokens)} (cached: {count(usage.cached_tokens)}) · out:{" "}
        {count(usage.output_tokens)} · thinking: {count(usage.thinking_tokens)}
      </p>
      {failures.length > 0 && (
        <Notice tone="warn" title="Attempts that failed">
          <ol className="wrap-anywhere">
            {Array.from(failures.entries(), ([i, { message, unbilled }]) => (
              <li key={i}>
                Attempt {i + 1}: {message} {!unbilled && <Badge>cost unknown</Badge>}
              </li>
            ))}
          </ol>
        </Notice>
      )}
      {form && <p>Sent in another form than the request below: {form}.</p>}
      {call.warnings && <Notice tone="warn">{call.warnings.join("\n")}</Notice>}
      {call.fields_described && (
        <p className="text-xs text-muted">
          The system prompt ends with the schema in words, added because this server may not show it to the model.
        </p>
      )}
      {request && <Request request={request} />}
      {reply?.text && <Verbatim label="Reply">{reply.text}</Verbatim>}
      {reply?.tool_calls && <Verbatim label="Tools asked for">{prettyJson(reply.tool_calls)}</Verbatim>}
    </div>
  );
}

function Request({ request }: { request: Schemas["ModelRequest"] }) {
  const { system, messages, ...settings } = request;
  return (
    <>
      <div>
        <Disclosure summary="System prompt">
          <Verbatim label="Request: system">{system}</Verbatim>
        </Disclosure>
        <Disclosure summary="Model, limits and schema">
          <Verbatim label="Request: settings">{prettyJson(settings)}</Verbatim>
        </Disclosure>
      </div>
      {Array.from(messages.entries(), ([turn, message]) => (
        <Verbatim key={turn} label={`Request: ${words(message.role).toLowerCase()}`}>
          {messageText(message)}
        </Verbatim>
      ))}
    </>
  );
}
