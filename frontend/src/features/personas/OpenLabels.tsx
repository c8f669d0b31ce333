import { Plus } from "lucide-react";
import { type Labels, openLabels } from "@/api/personas";
import { Button } from "@/components/ui/Button";
import { useDraft } from "@/components/ui/draft";
import { Input, Select, Textarea } from "@/components/ui/Field";

type Kind = "string" | "number" | "boolean";
type Row = { key: number; name: string; kind: Kind; value: string };

const kinds: Record<Kind, { label: string; parse: (typed: string) => unknown }> = {
  string: { label: "Text", parse: String },
  number: { label: "Number", parse: Number },
  boolean: { label: "Yes or no", parse: (typed) => typed === "true" },
};

/** Reads the labels that OpenLabels shows. A label whose value is empty is left out. */
export function openLabelsIn(form: FormData): Labels {
  const all = (name: string) => form.getAll(name).map(String);
  const [rowKinds, values] = [all("label-kind") as Kind[], all("label-value")];
  const labels: Labels = {};
  for (const [i, name] of all("label-name").entries()) {
    if (!values[i]) continue;
    if (Object.hasOwn(labels, name)) throw new Error(`The label ${name} is given twice; empty one of them.`);
    labels[name] = kinds[rowKinds[i] ?? "string"].parse(values[i]);
  }
  return labels;
}

/** Fields for the labels that the user has defined, beside the known facts. */
export function OpenLabels({ draft, labels }: { draft: string; labels?: Labels }) {
  const [rows, setRows] = useDraft<Row[]>(
    `${draft}/labels`,
    openLabels(labels).map(([name, value], key) => ({ key, name, kind: typeof value as Kind, value: String(value) })),
  );
  const change = (key: number, part: Partial<Row>) =>
    setRows(rows.map((row) => (row.key === key ? { ...row, ...part } : row)));
  return (
    <fieldset className="mt-4">
      <legend className="font-medium">Labels</legend>
      <p className="mb-2 text-xs text-muted">
        A measure reads one as run.labels.name, and no agent sees it. Empty its value to remove it.
      </p>
      {rows.map(({ key, name, kind, value }) => {
        const field = {
          name: "label-value",
          "aria-label": `Value of ${name || "the new label"}`,
          value,
          onChange: ({ target }: { target: { value: string } }) => change(key, { value: target.value }),
        };
        return (
          <div key={key} className="mb-2 grid grid-cols-[1fr_8rem_1fr] items-start gap-3">
            <Input
              name="label-name"
              aria-label="Label's name"
              required
              value={name}
              onChange={({ target }) => change(key, { name: target.value })}
            />
            <Select
              name="label-kind"
              aria-label={`Type of ${name || "the new label"}`}
              value={kind}
              onChange={({ target }) => change(key, { kind: target.value as Kind })}
            >
              {Object.entries(kinds).map(([option, { label }]) => (
                <option key={option} value={option}>
                  {label}
                </option>
              ))}
            </Select>
            {kind === "boolean" && (
              <Select {...field}>
                <option value="">Not known</option>
                <option value="true">Yes</option>
                <option value="false">No</option>
              </Select>
            )}
            {kind === "number" && <Input type="number" step="any" {...field} />}
            {/* An input would drop the line breaks of a text. */}
            {kind === "string" && <Textarea rows={1} {...field} />}
          </div>
        );
      })}
      <Button icon={Plus} onClick={() => setRows([...rows, { key: rows.length, name: "", kind: "string", value: "" }])}>
        Add a label
      </Button>
    </fieldset>
  );
}
