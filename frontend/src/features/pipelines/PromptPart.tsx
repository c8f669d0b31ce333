import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { documentsQuery } from "@/api/app";
import { api, ask } from "@/api/client";
import { count, list } from "@/components/format";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Field, Textarea } from "@/components/ui/Field";
import { Loaded } from "@/components/ui/States";
import { prettyJson, Verbatim } from "@/components/ui/Verbatim";
import { useDebounced } from "@/components/useDebounced";
import { useComposing } from "./composing";
import { type Editable, ListField, Part } from "./fields";
import { PersonaField, usePersona } from "./PersonaField";
import { whileTyping } from "./queries";
import { type Step, textOf } from "./steps";
import { carriesDocuments } from "./yamlEdit";

export function PromptPart({ agent }: { agent: Editable }) {
  const { detail, text } = useComposing();
  const documents = useQuery(documentsQuery).data ?? [];
  const file = agent.keys.instructions == null && detail?.role_file;
  const sharesLibrary = !carriesDocuments(text);
  return (
    <Part title="Prompt" now={file || textOf(agent.keys.instructions)} startOpen={agent.keys.instructions != null}>
      {file ? (
        <>
          <Verbatim label={file}>{detail?.role ?? ""}</Verbatim>
          <div className="flex flex-wrap gap-2">
            <Button onClick={() => agent.set("instructions", detail?.role)}>Edit for this pipeline</Button>
            {sharesLibrary && (
              <Link to="/pipelines/library/$file" params={{ file }} className={buttonStyle()}>
                Edit for all pipelines
              </Link>
            )}
          </div>
        </>
      ) : (
        <Field label="Instructions">
          <Textarea
            rows={5}
            value={textOf(agent.keys.instructions)}
            onChange={(event) => agent.set("instructions", event.target.value)}
          />
        </Field>
      )}
      <ListField
        of={agent}
        name="documents"
        label="Documents, sent word for word after the prompt"
        choices={sharesLibrary ? documents.map(({ path }) => path) : []}
      />
    </Part>
  );
}

/** Shows the whole request that the agent would be sent for one persona. */
export function PromptPreview({ step }: { step: Step }) {
  const { draft } = useComposing();
  const persona = useDebounced(usePersona().text);
  const preview = useQuery({
    queryKey: ["draft", "prompt", draft, persona],
    queryFn: () => ask(api.POST("/api/drafts/prompt", { body: { ...draft, persona } })),
    ...whileTyping,
  });
  const stepsWith = (basis: string) =>
    Object.entries(preview.data?.bases ?? {}).flatMap(([name, its]) => (its === basis ? [name] : []));
  const remarks = [
    stepsWith("computed").length > 0 && `The built-in planner stands in for ${list(stepsWith("computed"))}.`,
    stepsWith("stored").length > 0 && `An earlier run gave the answer of ${list(stepsWith("stored"))}.`,
    stepsWith("").length > 0 && `Nothing is here yet from ${list(stepsWith(""))}; try the pipeline to fill that in.`,
    (step.kind === "team" || step.parent?.kind === "team") && "A run adds the team's tasks.",
  ];
  return (
    <Part title="What is sent" now={preview.data && `about ${count(preview.data.tokens)} tokens`}>
      <PersonaField />
      <Loaded query={preview}>
        {({ system, user, schema }) => (
          <>
            <p className="text-xs text-muted">{remarks.filter(Boolean).join(" ")}</p>
            <Verbatim label="System prompt">{system}</Verbatim>
            <Verbatim label="Message">{user}</Verbatim>
            {schema != null && <Verbatim label="Reply schema">{prettyJson(schema)}</Verbatim>}
          </>
        )}
      </Loaded>
    </Part>
  );
}
