import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { pipelineAt, pipelinesQuery } from "@/api/app";
import { api, ask } from "@/api/client";
import { Field, Select, textIn } from "@/components/ui/Field";
import { NameDialog } from "./NameDialog";
import { answerInstructions } from "./newSteps";
import { addPipeline, byPath, type LibraryFile, pathOf } from "./queries";

const blank = `name: new
result: writer
steps:
  - agent: writer
    instructions: ${answerInstructions}
    reads: [persona]
`;

export function useOpenPipeline() {
  const navigate = useNavigate();
  return ({ path }: LibraryFile) => navigate({ to: "/pipelines/$name", params: { name: pipelineAt(path) } });
}

/** Starts a pipeline from a copy of another. */
export function CopyPipeline({ from, onClose }: { from: string; onClose: () => void }) {
  const pipelines = useQuery(pipelinesQuery).data ?? [];
  const open = useOpenPipeline();
  async function copy(name: string, form: FormData) {
    const source = textIn(form, "source");
    const text = source ? (await ask(api.GET("/api/library/file", byPath(pathOf(source))))).text : blank;
    await open(await addPipeline(name, text));
  }
  return (
    <NameDialog
      title="New pipeline"
      lead="It starts as a copy, and the original stays as it is."
      verb="Create"
      suggested={`my-${from}`}
      action={copy}
      onClose={onClose}
    >
      <Field label="Start from" className="mt-3">
        <Select name="source" defaultValue={from} key={pipelines.length}>
          {pipelines.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
          <option value="">One agent and nothing else</option>
        </Select>
      </Field>
    </NameDialog>
  );
}
