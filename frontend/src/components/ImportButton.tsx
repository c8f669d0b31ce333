import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Upload } from "lucide-react";
import { useState } from "react";
import { api, ask, type Schemas } from "@/api/client";
import { fileBody } from "@/api/upload";
import { Button } from "./ui/Button";
import { Dialog } from "./ui/Dialog";
import { Disclosure } from "./ui/Disclosure";
import { hasDraft } from "./ui/draft";
import { Field, Input, textIn } from "./ui/Field";
import { FileDrop } from "./ui/FileDrop";
import { FormDialog } from "./ui/FormDialog";
import { useToast } from "./ui/Toast";
import { Verbatim } from "./ui/Verbatim";

const exampleLine = `{"persona": "31F, nurse, 85k salary…",
 "pipeline": "mine", "tokens": 2140,
 "result": "Pay off the card first…",
 "routing_decisions": {"optimizer": false}}`;

/** A button that imports another Turnout's export, or results that another program made. */
export function ImportButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Upload} onClick={() => setOpen(true)}>
        Import
      </Button>
      {open && <ImportDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function ImportDialog({ onClose }: { onClose: () => void }) {
  const toast = useToast();
  const [file, setFile] = useState<File>();
  const importing = useMutation({
    mutationFn: async ({ chosen, form }: { chosen: File; form: FormData }) => {
      const query = { file: chosen.name, baseline: textIn(form, "baseline"), name: textIn(form, "name") };
      return ask(api.POST("/api/import", { params: { query }, ...(await fileBody(chosen)) }));
    },
    onSuccess: ({ sentence, made_elsewhere }) => {
      if (made_elsewhere) return;
      toast({ text: sentence });
      onClose();
    },
  });
  if (importing.data?.made_elsewhere) return <ResultsRead imported={importing.data} onClose={onClose} />;
  return (
    <FormDialog
      title="Import"
      lead="Brings in another Turnout's export, or results that your own program made. Nothing is added twice, and no model is called."
      onClose={onClose}
      verb="Import"
      work={importing}
      disabled={!file}
      draft="import"
      onSubmit={async (form) => file && importing.mutateAsync({ chosen: file, form })}
      className="flex flex-col gap-4"
    >
      <FileDrop
        accept=".json,.jsonl,.ndjson"
        hint="JSON or JSON Lines"
        file={file}
        onChange={(chosen) => {
          setFile(chosen);
          importing.reset();
        }}
      />
      <Disclosure summary="For your own results" startOpen={hasDraft("import")}>
        <div className="flex flex-col gap-4">
          <p className="text-muted">
            Write a line for each result. It may also have usage, cost_usd, seconds, model, repeat, profile and error.
          </p>
          <Verbatim label="An example of a result">{exampleLine}</Verbatim>
          <div className="grid gap-4 sm:grid-cols-2">
            <Field label="Baseline">
              <Input name="baseline" placeholder="The file's first pipeline" />
            </Field>
            <Field label="Experiment's name">
              <Input name="name" maxLength={200} placeholder="The pipelines' names" />
            </Field>
          </div>
        </div>
      </Disclosure>
    </FormDialog>
  );
}

/** Says how a file of results was read. That is too much for a toast, and may name keys that were left out. */
function ResultsRead({ imported, onClose }: { imported: Schemas["Imported"]; onClose: () => void }) {
  const navigate = useNavigate();
  const open = () => navigate({ to: "/experiments/$id", params: { id: imported.experiments[0] ?? "" } });
  return (
    <Dialog
      title={imported.added > 0 ? "Your results are imported" : "These results are here already"}
      lead="They form one experiment, which you can compare, judge and put to a study."
      onClose={onClose}
    >
      <p role="status" className="whitespace-pre-line wrap-anywhere">
        {imported.sentence}
      </p>
      <div className="mt-5 flex justify-end">
        <Button look="primary" onClick={open}>
          Open the comparison
        </Button>
      </div>
    </Dialog>
  );
}
