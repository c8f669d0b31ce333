import type { Schemas } from "@/api/client";
import { count } from "./format";

type Form = Schemas["ModelForm"];

const schemaWords = {
  shown: "schema also in the prompt",
  json: "schema in the prompt, with JSON mode",
  prompt: "schema in the prompt",
};

/** Says how a request was changed for its server, as in "schema in the prompt; output capped at 4,096", or "". */
export const formWords = (form: Form | undefined) =>
  [
    form?.schema && schemaWords[form.schema],
    form?.tools_alone && "tools sent without a schema",
    form?.max_tokens && `output capped at ${count(form.max_tokens)}`,
    form?.other_cap_name && "the cap under its other name",
    form?.no_temperature && "no temperature",
    form?.no_thinking && "no thinking level",
    form?.no_system && "system prompt in the first message",
    form?.no_cache_marks && "no cache marks",
    form?.responses && "through the Responses API",
  ]
    .filter(Boolean)
    .join("; ");

/** Says what a model was found to need. It has several caps if its longer prompts left less room for output. */
export function learntWords({ form, caps, refused_thinking: levels }: Schemas["ModelLearnt"]) {
  const sizes = Object.keys(caps ?? {}).map(Number);
  return [
    formWords({ ...form, max_tokens: Math.max(0, ...sizes) }),
    sizes.length > 1 && `capped at ${count(Math.min(...sizes))} for the longest prompts`,
    ...(levels ?? []).map((level) => `no thinking level “${level}”`),
  ]
    .filter(Boolean)
    .join("; ");
}
