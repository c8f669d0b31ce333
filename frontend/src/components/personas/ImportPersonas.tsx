import { Upload } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { factLabels, factNames } from "@/api/personas";
import { count, list, plural } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Dialog, DialogActions } from "@/components/ui/Dialog";
import { useDraft } from "@/components/ui/draft";
import { Form } from "@/components/ui/Field";
import { FileDrop } from "@/components/ui/FileDrop";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Loading } from "@/components/ui/States";
import { Columns } from "./Columns";
import { describeLabels } from "./labels";
import { SetNameField } from "./SetNameField";
import { useAdding } from "./useAdding";
import { type Previewed, usePreview } from "./usePreview";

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

const draft = "import personas";

function ImportDialog({ onImported, onClose }: Props & { onClose: () => void }) {
  const [set, setSet] = useDraft(`${draft}/set`, "");
  const preview = usePreview(draft);
  const { shown } = preview;
  const ready = preview.error || shown?.found.problem ? undefined : shown;
  const importing = useAdding(
    ({ query, source }: Previewed) =>
      ask(api.POST("/api/personas/import", { params: { query: { ...query, set } }, ...source.body })),
    (name) => {
      onClose();
      onImported(name);
    },
  );
  const choose = (chosen: File) => {
    if (chosen.name !== preview.name) setSet(chosen.name.replace(/\.[^.]*$/, "").slice(0, 80));
    importing.reset();
    preview.choose(chosen);
  };

  return (
    <Dialog
      wide
      title="Import personas"
      lead="Agents read only a persona's text. Other columns become labels, which measures can read, unless you choose otherwise."
      onClose={onClose}
    >
      <Form
        className="flex flex-col gap-4"
        draft={draft}
        onSubmit={async () => ready !== undefined && importing.mutateAsync(ready)}
      >
        {preview.name && !preview.file && (
          <Notice title={`Choose ${preview.name} again`}>
            The file was not kept, but your choices for its columns and the set's name were.
          </Notice>
        )}
        <FileDrop
          accept=".csv,.tsv,.xlsx,.xlsm,.json,.jsonl,.txt"
          hint="CSV, TSV, Excel, JSON, JSON Lines or text"
          file={preview.file}
          onChange={choose}
        />
        {preview.isPending && !shown && <Loading />}
        <ErrorNotice error={preview.error} />
        {shown && <Summary previewed={shown} onJoin={(headers) => preview.change(headers, "text")} />}
        {shown && shown.found.columns.length > 0 && (
          <Columns preview={shown.found} onChange={(header, use) => preview.change([header], use)} />
        )}
        {shown && <FirstPersonas preview={shown.found} />}
        {ready && <SetNameField value={set} onChange={setSet} />}
        <div className="-mt-4">
          <DialogActions error={importing.error} draft={draft} onClose={onClose}>
            <Button type="submit" look="primary" disabled={!ready || preview.isPending} busy={importing.isPending}>
              {ready ? `Import ${plural(ready.found.count, "persona")}` : "Import"}
            </Button>
          </DialogActions>
        </div>
      </Form>
    </Dialog>
  );
}

function Summary({ previewed, onJoin }: { previewed: Previewed; onJoin: (headers: string[]) => void }) {
  const { found, guess } = previewed;
  const hasColumns = found.columns.length > 0;
  if (found.problem && hasColumns && !found.columns.some(({ use }) => use === "text")) {
    const others = found.columns.filter(({ use }) => !["id", "tags", "nothing"].includes(use));
    const join = <Button onClick={() => onJoin(others.map(({ header }) => header))}>Make it of all columns</Button>;
    return (
      <Notice tone="warn" title="Which column holds the text?" actions={others.length > 1 && join}>
        Choose it below. If you choose several, the text has a line for each.
      </Notice>
    );
  }
  if (found.problem) {
    const advice = hasColumns
      ? "Mend the file and choose it again, or change a column"
      : "Mend this, then choose the file again";
    return (
      <Notice tone="danger" title={advice}>
        {found.problem}
      </Notice>
    );
  }
  const facts = factNames.flatMap((name) =>
    found.facts[name]
      ? [`${factLabels[name].replace(/^.(?![A-Z])/, (c) => c.toLowerCase())} (${count(found.facts[name])})`]
      : [],
  );
  const where = found.without_text === 1 ? "on" : "the first on";
  const remarks = [
    guess && `No column is named “text”. “${guess}” looks the likeliest; check that below.`,
    found.without_text > 0 &&
      `Passed over ${plural(found.without_text, "row")} with no text, ${where} line ${found.first_without_text}.`,
    facts.length > 0 && `Known facts: ${list(facts)}.`,
    found.labels.length === 0 && "They have no labels.",
  ];
  return (
    <Notice tone="accent" title={`${plural(found.count, "persona")} found`}>
      {remarks.filter(Boolean).join("\n")}
    </Notice>
  );
}

function FirstPersonas({ preview }: { preview: Previewed["found"] }) {
  if (preview.first.length === 0) return null;
  return (
    <div>
      <h3 className="text-xs font-medium text-muted">
        {preview.problem ? `${plural(preview.count, "persona")} came before it, starting with` : "It starts with"}
      </h3>
      <ul aria-label="First personas" className="divide-y">
        {preview.first.slice(0, 3).map(({ id, text, labels }) => (
          <li key={id} className="py-2">
            <p className="truncate">{text.slice(0, 300).replaceAll("\n", " / ")}</p>
            <p className="truncate text-xs text-muted">{[id, ...describeLabels(labels)].join(" · ")}</p>
          </li>
        ))}
      </ul>
    </div>
  );
}
