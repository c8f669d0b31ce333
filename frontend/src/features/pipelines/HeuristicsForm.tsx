import { useQuery } from "@tanstack/react-query";
import { Plus, Trash2 } from "lucide-react";
import { api, ask } from "@/api/client";
import { notLive } from "@/api/live";
import { Button } from "@/components/ui/Button";
import { Field, Textarea } from "@/components/ui/Field";
import { Empty } from "@/components/ui/States";
import { ConditionBuilder } from "./ConditionBuilder";
import { useChange } from "./composing";
import { Captioned, type Editable, Part, TextField } from "./fields";
import { freeName } from "./newSteps";
import type { OpenFile } from "./OpenFile";
import { keysIn, textOf } from "./steps";
import { put, read } from "./yamlEdit";

const newRule = { name: "New rule", formula: "", when: "working" };

/** The rules of heuristics.yaml, each as a form. */
export function HeuristicsForm({ file }: { file: OpenFile }) {
  const change = useChange(file);
  const facts =
    useQuery({ queryKey: ["heuristic-facts"], queryFn: () => ask(api.GET("/api/library/heuristic-facts")), ...notLive })
      .data ?? [];
  const written = read(file.state.text);
  if (!Array.isArray(written))
    return (
      <Empty title="The text is no list of rules yet">The form returns once the fault is mended, or undone.</Empty>
    );
  const rules = written.map(keysIn);
  const id = freeName(
    rules.map((rule) => ({ name: textOf(rule.id) })),
    "my_rule",
  );

  return (
    <div>
      {rules.map((keys, i) => {
        const rule: Editable = {
          keys,
          set: (key, value) => change((document) => put(document, [i, key], value ?? ""), `${i}/${key}`),
        };
        return (
          <Part
            key={textOf(keys.id) || i}
            title={textOf(keys.name)}
            now={textOf(keys.when)}
            startOpen={keys.name === newRule.name}
          >
            <TextField of={rule} name="name" label="Name" />
            <Field label="What it says">
              <Textarea
                rows={3}
                value={textOf(keys.formula)}
                onChange={(event) => rule.set("formula", event.target.value)}
              />
            </Field>
            <Captioned caption="It applies when">
              <ConditionBuilder
                label="It applies when"
                facts={facts}
                value={textOf(keys.when)}
                onChange={(when) => rule.set("when", when)}
              />
            </Captioned>
            <TextField of={rule} name="source" label="Source" />
            <Button
              icon={Trash2}
              className="self-start"
              onClick={() => change((document) => put(document, [i], undefined))}
            >
              Remove this rule
            </Button>
          </Part>
        );
      })}
      <Button
        icon={Plus}
        className="mt-2"
        onClick={() => change((document) => put(document, [], [...written, { id, ...newRule }]))}
      >
        Add a rule
      </Button>
    </div>
  );
}
