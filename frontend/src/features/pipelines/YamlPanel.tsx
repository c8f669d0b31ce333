import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { isNode } from "yaml";
import { isRecord } from "@/components/ui/Value";
import { CodeEditor } from "./CodeEditor";
import { completionsOf } from "./ConditionBuilder";
import { useComposing } from "./composing";
import { formatQuery } from "./queries";
import { keysIn, textOf } from "./steps";
import { parse } from "./yamlEdit";

/** Returns the name and description of every property in a JSON Schema, at any depth. */
function keysOf(schema: unknown): [string, string][] {
  if (typeof schema !== "object" || schema === null) return [];
  const own = Object.entries(keysIn(keysIn(schema).properties)).filter(([, key]) => isRecord(key));
  return [
    ...own.map(([name, key]): [string, string] => [name, textOf(keysIn(key).description)]),
    ...Object.values(schema).flatMap(keysOf),
  ];
}

/** Edits the pipeline as YAML. It scrolls to the fault that the user chose, or else to the selected step. */
export function YamlPanel({ fault }: { fault?: { line: number } }) {
  const { name, text, file, check, selected, detail } = useComposing();
  const format = useQuery(formatQuery).data;
  const keys = useMemo(
    () => [...new Map(keysOf(format).reverse())].map(([label, info]) => ({ label, info, apply: `${label}: ` })),
    [format],
  );
  const problems = useMemo(
    () => (check.data?.problems ?? []).filter((problem) => problem.file === `${name}.yaml`),
    [check.data, name],
  );

  const id = selected?.id;
  const stepLine = useMemo(() => {
    const { text } = file.state;
    const node = id && parse(text).getIn(id.split("/"), true);
    return isNode(node) ? { line: text.slice(0, node.range?.[0]).split("\n").length } : undefined;
  }, [file, id]);

  return (
    <div className="flex h-full flex-col gap-1.5">
      <CodeEditor
        label="The pipeline's YAML"
        language="yaml"
        className="min-h-48 flex-1 overflow-hidden"
        value={text}
        onChange={(next) => file.edit(next, "yaml")}
        completions={[...keys, ...completionsOf({ facts: detail?.facts ?? [], tools: check.data?.tools })]}
        problems={problems}
        reveal={fault ?? stepLine}
      />
      <p className="text-xs text-muted">Ctrl+Space offers keys, facts and tools.</p>
    </div>
  );
}
