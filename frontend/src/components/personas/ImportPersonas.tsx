import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useState } from "react";
import { api, ask, type Schemas } from "@/api/client";
import { factLabels, factNames, isFact } from "@/api/personas";
import { fileBody } from "@/api/upload";
import { count, list, plural } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Dialog, DialogActions } from "@/components/ui/Dialog";
import { Field, Form, Input } from "@/components/ui/Field";
import { FileDrop } from "@/components/ui/FileDrop";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Loading } from "@/components/ui/States";
import { describeLabels } from "./labels";
import { SetNameField } from "./SetNameField";
import { useAdding } from "./useAdding";

const largestFile = 200 << 20;

type Props = { onImported: (set: string) => void };

/** A button that previews a personas file, and adds it to a set. */
export function ImportPersonas({ onImported }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Upload} onClick={() => setOpen(true)}>
        Import personas
      </Button>
      {open && <ImportDialog onImported={onImported} onClose={() => setOpen(false)} />}
    </>
  );
}

function ImportDialog({ onImported, onClose }: Props & { onClose: () => void }) {
  const [set, setSet] = useState("");
  const [textColumn, setTextColumn] = useState("");
  const preview = useMutation({
    mutationFn: async ({ file, text_column }: { file: File; text_column: string }) => {
      if (file.size > largestFile) throw new Error(`${file.name} is over the limit of 200 MB; split it.`);
      // The file is read once, so the import sends exactly what was previewed even if the file changes meanwhile.
      const body = await fileBody(file);
      const query = { file: file.name, text_column };
      const found = await ask(api.POST("/api/personas/preview", { params: { query }, ...body }));
      return { found, body, query };
    },
  });
  const file = preview.variables?.file;
  const isStale = preview.variables?.text_column !== textColumn;
  const ready = isStale || preview.data?.found.problem ? undefined : preview.data;
  const importing = useAdding(
    ({ query, body }: NonNullable<typeof ready>) =>
      ask(api.POST("/api/personas/import", { params: { query: { ...query, set } }, ...body })),
    (name) => {
      onClose();
      onImported(name);
    },
  );
  const choose = (chosen: File) => {
    setSet(chosen.name.replace(/\.[^.]*$/, "").slice(0, 80));
    importing.reset();
    preview.mutate({ file: chosen, text_column: textColumn });
  };
  const readAgain = () => file && preview.mutate({ file, text_column: textColumn });

  return (
    <Dialog
      wide
      title="Import personas"
      lead="A table needs a column named “text”. It may have an id. Every other column is a label, which measures can read and agents never see."
      onClose={onClose}
    >
      <Form className="flex flex-col gap-4" onSubmit={() => (ready ? importing.mutate(ready) : readAgain())}>
        <FileDrop
          accept=".csv,.tsv,.xlsx,.xlsm,.json,.jsonl,.txt"
          hint="CSV, TSV, Excel, JSON, JSON Lines or text"
          file={file}
          onChange={choose}
        />
        {file && (preview.data?.found.problem || textColumn || preview.variables?.text_column) && (
          <Field label="Column of the text" hint="If it is not named “text”.">
            <Input value={textColumn} onChange={({ target }) => setTextColumn(target.value)} />
          </Field>
        )}
        {preview.isPending && <Loading />}
        <ErrorNotice error={preview.error} />
        {preview.data && <Preview preview={preview.data.found} />}
        {ready && <SetNameField value={set} onChange={setSet} />}
        <div className="-mt-4">
          <DialogActions error={importing.error} onClose={onClose}>
            <Button type="submit" look="primary" disabled={!ready && !(file && isStale)} busy={importing.isPending}>
              {ready ? `Import ${plural(ready.found.count, "persona")}` : file && isStale ? "Read it again" : "Import"}
            </Button>
          </DialogActions>
        </div>
      </Form>
    </Dialog>
  );
}

function Preview({ preview }: { preview: Schemas["PersonaPreview"] }) {
  const facts = factNames.flatMap((name) =>
    preview.facts[name]
      ? [`${factLabels[name].replace(/^.(?![A-Z])/, (c) => c.toLowerCase())} (${count(preview.facts[name])})`]
      : [],
  );
  const labels = preview.labels.filter(({ name }) => !isFact(name));
  const shown = preview.first.slice(0, 3);
  return (
    <>
      {preview.problem ? (
        <Notice tone="danger" title="Mend this, then choose the file again">
          {preview.problem}
        </Notice>
      ) : (
        <Notice tone="accent" title={`${plural(preview.count, "persona")} found`}>
          {facts.length > 0 && `Known facts: ${list(facts)}.`}
          {facts.length === 0 && labels.length === 0 && "They have no labels."}
          {labels.length > 0 && (
            <ul aria-label="Labels">
              {labels.map(({ name, header, kind, personas, note }) => (
                <li key={name}>
                  <code>run.labels.{name}</code>
                  {header !== name && `, from “${header}”`}: {kind === "yes_no" ? "yes or no" : kind}, known for{" "}
                  {count(personas)}
                  {note && `; ${note}`}.
                </li>
              ))}
            </ul>
          )}
        </Notice>
      )}
      {shown.length > 0 && (
        <div>
          <h3 className="text-xs font-medium text-muted">
            {preview.problem ? `${plural(preview.count, "persona")} came before it, starting with` : "It starts with"}
          </h3>
          <ul className="divide-y">
            {shown.map(({ id, text, labels }) => (
              <li key={id} className="py-2">
                <p className="truncate">{text.slice(0, 300)}</p>
                <p className="truncate text-xs text-muted">{[id, ...describeLabels(labels)].join(" · ")}</p>
              </li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}
