import type { Schemas } from "@/api/client";
import { modelName, words } from "@/components/format";
import { TextDiff } from "@/components/trace/TextDiff";
import { Disclosure } from "@/components/ui/Disclosure";
import { isRecord } from "@/components/ui/Value";
import { prettyJson } from "@/components/ui/Verbatim";
import { editWords } from "./editWords";

type Difference = Schemas["RunDifference"];

/** What a fork does differently from its parent. */
export function Changes({ changes }: { changes: Difference[] }) {
  return (
    <ul aria-label="Changes" className="flex flex-col gap-1">
      {changes.map((change) => (
        <li key={change.kind + change.of}>
          <Change {...change} />
        </li>
      ))}
    </ul>
  );
}

function Change({ kind, of = "", from, to }: Difference) {
  const step = words(of);
  const texts = (summary: string, before: string, after: string) => (
    <Disclosure summary={summary}>
      <TextDiff label="What changed" from={before} to={after} />
    </Disclosure>
  );
  switch (kind) {
    case "pipeline":
      return `It walks ${to}, in place of ${from}.`;
    case "route":
      return `${step} is ${to}, whatever its rules say.`;
    case "model":
      return `${step || "The run"} uses ${modelName(to)}${from && `, in place of ${modelName(from)}`}.`;
    case "prompt":
      return texts(`${step} has another prompt.`, from, to);
    case "document":
      return texts(`${of} has been edited since the original ran.`, from, to);
    case "output": {
      const [before, after] = [from, to].map((json) => JSON.parse(json || "null"));
      const text = (value: unknown) => (typeof value === "string" ? value : prettyJson(value));
      const fields = isRecord(after) ? Object.keys(after) : [];
      if (fields.join() === "confirmed" && after.confirmed === true) return "A person confirmed the facts.";
      const edits = editWords(before, after);
      if (edits) return `In ${step.toLowerCase()}'s output, ${edits}.`;
      const named = fields.length > 0 ? `: ${fields.map((field) => words(field).toLowerCase()).join(", ")}` : "";
      return texts(`${step}'s output is edited${named}.`, text(before), text(after));
    }
  }
}
