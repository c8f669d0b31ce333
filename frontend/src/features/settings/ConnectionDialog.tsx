import { useQuery } from "@tanstack/react-query";
import { addressOf, type Connection, connectionsQuery } from "@/api/connections";
import { Checkbox, Field, Input, numberIn, Select, textIn } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { useSaveConnection } from "./useSaveConnection";

type Props = { /** Absent for a new one. */ connection?: Connection; onClose: () => void };

function keyHint(connection: Connection | undefined) {
  if (connection?.needs_key) return `It goes to the system keyring. You may set ${connection.key_variable} instead.`;
  return connection && connection.key_source !== "none"
    ? "Leave it empty to keep the present key."
    : "A local server may need none.";
}

export function ConnectionDialog({ connection, onClose }: Props) {
  const save = useSaveConnection(onClose);
  const connections = useQuery(connectionsQuery).data ?? [];
  const taken = connections.map(({ name }) => name);
  // Every kind has a preset, so the presets list the kinds.
  const otherKinds = connections.filter(({ preset, kind }) => preset && kind !== "openai");
  const submit = (form: FormData) =>
    save.mutate({
      name: connection?.name ?? textIn(form, "name"),
      kind: connection?.kind ?? (textIn(form, "kind") as Connection["kind"]),
      base_url: textIn(form, "base_url"),
      key: textIn(form, "key"),
      local: form.has("local"),
      concurrency: numberIn(form, "concurrency"),
      requests_per_minute: numberIn(form, "requests_per_minute"),
    });

  return (
    <FormDialog
      title={connection ? `Connection: ${connection.name}` : "Add a connection"}
      lead={
        connection
          ? "Saving also tests it."
          : "Any server that speaks one of these protocols, such as llama.cpp or OpenRouter."
      }
      onClose={onClose}
      verb="Save and test"
      work={save}
      onSubmit={submit}
    >
      <div className="grid grid-cols-2 gap-4">
        {!connection && (
          <>
            <Field label="Name" hint="Its models are named name/id.">
              <Input
                name="name"
                required
                autoCapitalize="none"
                placeholder="openrouter"
                onChange={({ target }) =>
                  target.setCustomValidity(
                    taken.includes(target.value.trim()) ? "A connection has this name already." : "",
                  )
                }
              />
            </Field>
            <Field label="Protocol">
              <Select name="kind">
                <option value="openai">OpenAI-compatible</option>
                {otherKinds.map(({ name, kind, kind_title: title }) => (
                  <option key={name} value={kind}>
                    {title}
                  </option>
                ))}
              </Select>
            </Field>
          </>
        )}
        <Field label="API key" className="col-span-2" hint={keyHint(connection)}>
          <Input name="key" type="password" autoComplete="off" />
        </Field>
        <Field label="Address" className="col-span-2">
          <Input
            name="base_url"
            required={!connection?.preset}
            defaultValue={connection && addressOf(connection)}
            placeholder="http://localhost:8080/v1"
          />
        </Field>
        <Field label="Calls at once">
          <Input
            name="concurrency"
            type="number"
            min={0}
            placeholder={connection?.kind === "ollama" ? "One, to Ollama" : "No limit"}
            defaultValue={connection?.concurrency || ""}
          />
        </Field>
        <Field label="Requests a minute">
          <Input
            name="requests_per_minute"
            type="number"
            min={0}
            placeholder="No limit"
            defaultValue={connection?.requests_per_minute || ""}
          />
        </Field>
        <div className="col-span-2">
          <Checkbox name="local" defaultChecked={connection?.local} disabled={connection?.name === "ollama"}>
            Its models are local, and cost nothing
          </Checkbox>
        </div>
      </div>
    </FormDialog>
  );
}
