import type { Schemas } from "@/api/client";
import { type FactName, factLabels, factNames } from "@/api/personas";
import { count } from "@/components/format";
import { Select } from "@/components/ui/Field";
import type { Column } from "./usePreview";

const uses = { text: "The text", id: "The id", tags: "Tags", label: "A label", nothing: "Nothing" };

type Props = { preview: Schemas["PersonaPreview"]; onChange: (header: string, use: string) => void };

/** Lists what each column of a file becomes, and lets the user change it. */
export function Columns({ preview, onChange }: Props) {
  return (
    <div>
      <h3 className="text-xs font-medium text-muted">What each column becomes</h3>
      <ul aria-label="Columns" className="divide-y">
        {preview.columns.map((column) => (
          <li key={column.header} className="grid items-center gap-x-4 gap-y-1 py-2 sm:grid-cols-[1fr_10rem_1fr]">
            <div className="min-w-0">
              <p className="truncate font-medium" title={column.header}>
                {column.header || "No header"}
              </p>
              <p className="truncate text-xs text-muted">{column.example}</p>
            </div>
            <Select
              aria-label={`What ${column.header || "a column with no header"} becomes`}
              value={column.use}
              disabled={!column.header}
              onChange={({ target }) => onChange(column.header, target.value)}
            >
              <Options names={Object.entries(uses)} />
              <optgroup label="A known fact">
                <Options names={factNames.map((name) => [name, factLabels[name]])} />
              </optgroup>
            </Select>
            <Outcome column={column} preview={preview} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Options({ names }: { names: [string, string][] }) {
  return names.map(([value, name]) => (
    <option key={value} value={value}>
      {name}
    </option>
  ));
}

const outcomes: Record<string, string> = {
  text: "Agents read it.",
  id: "It names the persona.",
  tags: "For finding personas. No agent sees them.",
  nothing: "It is not stored.",
};

function Outcome({ column, preview }: { column: Column; preview: Props["preview"] }) {
  const label = preview.labels.find(({ name }) => name === column.label);
  const mayBe = column.may_be && factLabels[column.may_be as FactName];
  return (
    <p className="text-xs text-muted [overflow-wrap:anywhere]">
      {outcomes[column.use] ??
        (label && (
          <>
            <code>run.labels.{label.name}</code>: {label.kind === "yes_no" ? "yes or no" : label.kind}, known for{" "}
            {count(label.personas)}
            {label.note && `; ${label.note}`}.{mayBe && ` If it is the fact “${mayBe}”, choose that.`}
          </>
        ))}
    </p>
  );
}
