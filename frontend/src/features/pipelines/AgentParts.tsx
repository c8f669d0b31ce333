import { useQueries, useQuery } from "@tanstack/react-query";
import { builtin, connectionsQuery, isSetUp, modelsQuery } from "@/api/connections";
import { modelName } from "@/components/format";
import { ModelSelect } from "@/components/ModelSelect";
import { dear } from "@/components/modelPair";
import { Field } from "@/components/ui/Field";
import { isRecord } from "@/components/ui/Value";
import { useComposing } from "./composing";
import { type Editable, FlagField, ListField, NumberField, Part, TextField } from "./fields";
import { OutputPart } from "./OutputPart";
import { PromptPart, PromptPreview } from "./PromptPart";
import { listOf, type Step, textOf } from "./steps";
import { useAgent } from "./useAgent";

const readName = (read: unknown) => textOf(isRecord(read) ? read.value : read);

/** The sections of the step panel that edit an agent, or a team's lead. */
export function AgentParts({ step }: { step: Step }) {
  const { detail, check } = useComposing();
  const agent = useAgent(step);
  const reads = listOf(agent.keys.reads).map(readName);
  const { model } = agent.keys;
  // Lists the whole outputs of steps first, and then their single fields.
  const readable = (detail?.facts ?? [])
    .map(({ expression }) => expression)
    .filter((expression) => !reads.includes(expression) && !expression.startsWith("len("))
    .toSorted((a, b) => Number(a.includes(".")) - Number(b.includes(".")));

  return (
    <>
      {step.parent?.kind === "team" && (
        <div className="pb-3">
          <TextField of={agent} name="description" label="What it is good for" hint="Its lead chooses by this." />
        </div>
      )}
      <PromptPart agent={agent} />
      <Part title="Reads" now={reads.join(", ") || "nothing"}>
        <ListField of={agent} name="reads" label="All that it sees" choices={readable} show={readName} />
      </Part>
      <OutputPart step={step} agent={agent} />
      <Part title="Model" now={model == null ? "the run's" : modelName(textOf(model)) || "by rules"}>
        <ModelFields agent={agent} />
        <ListField
          of={agent}
          name="tools"
          label="Tools that it may call"
          choices={(check.data?.tools ?? []).map(({ name }) => name.replace(/\(.*/, ""))}
        />
        <FlagField of={agent} name="challenge" label="It may challenge a premise that it is handed" />
      </Part>
      {detail && <PromptPreview step={step} />}
    </>
  );
}

function ModelFields({ agent }: { agent: Editable }) {
  const connections = useQuery(connectionsQuery).data?.filter(isSetUp) ?? [];
  const listed = useQueries({ queries: connections.map(modelsQuery) }).flatMap(({ data }) => data ?? []);
  const models = agent.keys.computed == null ? listed : [builtin, ...listed];
  const byRules = typeof agent.keys.model === "object" && agent.keys.model !== null;
  const chosen = textOf(agent.keys.model);
  return (
    <>
      <Field
        label="Model"
        hint={
          byRules
            ? "Rules choose its model; edit them in the YAML."
            : connections.length === 0 && "Add a connection in Settings to choose a model."
        }
      >
        <ModelSelect disabled={byRules} value={chosen} onChange={(model) => agent.set("model", model || undefined)}>
          <option value="">{byRules ? "By rules" : "The run's model"}</option>
          <option value={dear}>The run's dear model</option>
          {[...models, chosen].includes(builtin) && <option value={builtin}>{modelName(builtin)}</option>}
        </ModelSelect>
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <NumberField of={agent} name="temperature" label="Temperature" placeholder="The model's" />
        <NumberField of={agent} name="max_tokens" label="Most output tokens" placeholder="32000" />
        <TextField of={agent} name="thinking" label="Thinking" placeholder="The model's" />
        <TextField of={agent} name="timeout" label="Time limit" placeholder="Such as 90s" />
      </div>
      <ListField of={agent} name="fallback" label="If it cannot answer, try in turn" choices={models} />
    </>
  );
}
