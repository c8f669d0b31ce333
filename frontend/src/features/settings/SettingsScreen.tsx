import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { appQuery } from "@/api/app";
import { api, ask } from "@/api/client";
import { builtin, connectionsQuery, isAdded } from "@/api/connections";
import { ModelSelect } from "@/components/ModelSelect";
import { forgetPickedModel } from "@/components/pickedModel";
import { Button } from "@/components/ui/Button";
import { Field } from "@/components/ui/Field";
import { ErrorNotice } from "@/components/ui/Notice";
import { Page, Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { Backups } from "./Backups";
import { ConnectionDialog } from "./ConnectionDialog";
import { ConnectionRow } from "./ConnectionRow";
import { Presets } from "./Presets";
import { Prices } from "./Prices";

export function SettingsScreen() {
  const app = useQuery(appQuery);
  const connections = useQuery(connectionsQuery);
  const [adding, setAdding] = useState(false);
  const choose = useMutation({
    mutationFn: (model: string) => ask(api.PUT("/api/default-model", { body: { model } })),
    onSuccess: () => {
      forgetPickedModel();
      return app.refetch();
    },
  });

  return (
    <Loaded query={app}>
      {({ default_model: model }) => (
        <Page
          name="Settings"
          headline={`New runs use ${model === builtin ? "the built-in planner" : model}.`}
          lead={
            model === builtin
              ? "It is code, and needs no key or network. To study models, set up a connection and pick one of its models."
              : "It serves each agent that names no model of its own."
          }
        >
          <Field label="Default model" className="max-w-sm">
            <ModelSelect value={choose.isPending ? choose.variables : model} onChange={choose.mutate} />
          </Field>
          <ErrorNotice error={choose.error} />
          <Section
            title="Connections"
            lead="A key is never stored in the database or an export, and goes only to the server that it was saved for."
            actions={
              <Button icon={Plus} onClick={() => setAdding(true)}>
                Add a connection
              </Button>
            }
          >
            <Loaded query={connections}>
              {(all) => (
                <div>
                  <ul>
                    {all.filter(isAdded).map((connection) => (
                      <ConnectionRow
                        key={connection.name}
                        connection={connection}
                        defaultModel={model}
                        onChoose={choose.mutate}
                      />
                    ))}
                  </ul>
                  <Presets presets={all.filter((connection) => !isAdded(connection))} />
                </div>
              )}
            </Loaded>
          </Section>
          <Prices defaultModel={model} />
          <Backups />
          {adding && <ConnectionDialog onClose={() => setAdding(false)} />}
        </Page>
      )}
    </Loaded>
  );
}
