import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { addressOf, type Connection, connectionsQuery, isAdded } from "@/api/connections";
import { useDraft } from "@/components/ui/draft";
import { Checkbox, Field, Input, numberIn, Select, textIn } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { useSaveConnection } from "./useSaveConnection";

type Props = { /** Absent for a new one. */ connection?: Connection; onClose: () => void };

const hasSavedKey = ({ key_source }: Connection) => key_source === "keyring" || key_source === "memory";

/** Returns an address's scheme, host and port, to which a key is bound. */
function serverOf(address = "") {
  try {
    return new URL(address.includes("://") ? address : `http://${address}`).origin;
  } catch {
    return undefined;
  }
}

function keyHint(connection: Connection | undefined, isOtherServer: boolean) {
  if (isOtherServer && connection && connection.key_source !== "none") {
    const source = hasSavedKey(connection) ? "The saved key" : connection.key_variable;
    return `${source} is for ${serverOf(connection.base_url)}, and does not follow the address to another server.`;
  }
  if (connection?.needs_key) return `It goes to the system keyring. You may set ${connection.key_variable} instead.`;
  if (connection && !connection.base_url) return "It goes to the system keyring.";
  return connection && connection.key_source !== "none"
    ? "Leave it empty to keep the present key."
    : "A local server may need none.";
}

/** An address may be pasted with a key in it, as a password or in a query. Its draft holds neither of those parts. */
function useAddress(draft: string, saved: string) {
  const [kept, keep] = useDraft(draft, saved);
  const [typed, setTyped] = useState(kept);
  const change = (address: string) => {
    setTyped(address);
    keep(address.replace(/(\/\/|^)[^/]*@/, "$1").replace(/[?#](?!api-version=[\w-]*$).*/, ""));
  };
  return [typed, change] as const;
}

export function ConnectionDialog({ connection, onClose }: Props) {
  const save = useSaveConnection(onClose);
  const connections = useQuery(connectionsQuery).data ?? [];
  const taken = connections.filter(isAdded).map(({ name }) => name);
  const otherKinds = new Map(connections.map(({ kind, kind_title: title }) => [kind, title]));
  otherKinds.delete("openai");
  const adding = connection && !isAdded(connection);
  const draft = `connection/${connection?.name ?? "(new)"}`;
  const [name, setName] = useDraft(`${draft}/name`, "");
  const [address, setAddress] = useAddress(`${draft}/address`, (connection && addressOf(connection)) ?? "");
  const isOtherServer = serverOf(address) !== serverOf(connection?.base_url);
  // Her consent holds for one address, and is never kept in the draft.
  const [keyMovesTo, moveKeyTo] = useState<string>();
  const submit = (form: FormData) =>
    save.mutateAsync({
      name: connection?.name ?? textIn(form, "name"),
      kind: connection?.kind ?? (textIn(form, "kind") as Connection["kind"]),
      base_url: textIn(form, "base_url"),
      key: textIn(form, "key"),
      move_key: keyMovesTo === address,
      local: form.has("local"),
      concurrency: numberIn(form, "concurrency"),
      requests_per_minute: numberIn(form, "requests_per_minute"),
      timeout_seconds: numberIn(form, "timeout_seconds"),
    });

  return (
    <FormDialog
      title={connection ? `${adding ? "Add" : "Connection:"} ${connection.title}` : "Add a connection"}
      lead={
        connection
          ? `Its models are named ${connection.name}/id. Saving also tests it, at no cost.`
          : "Any server that speaks one of these protocols, such as llama.cpp or your lab's gateway."
      }
      onClose={onClose}
      verb="Save and test"
      work={save}
      draft={draft}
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
                placeholder="lab"
                value={name}
                onChange={({ target }) => setName(target.value)}
                ref={(input) =>
                  input?.setCustomValidity(taken.includes(name.trim()) ? "A connection has this name already." : "")
                }
              />
            </Field>
            <Field label="Protocol">
              <Select name="kind">
                <option value="openai">OpenAI-compatible</option>
                {[...otherKinds]
                  .filter(([, title]) => title)
                  .map(([kind, title]) => (
                    <option key={kind} value={kind}>
                      {title}
                    </option>
                  ))}
              </Select>
            </Field>
          </>
        )}
        <Field label="API key" className="col-span-2" hint={keyHint(connection, isOtherServer)}>
          <Input name="key" type="password" autoComplete="off" />
        </Field>
        <Field
          label="Address"
          className="col-span-2"
          hint={
            connection?.deployments && "Your resource's endpoint, or a deployment's target URI with its api-version."
          }
        >
          <Input
            name="base_url"
            required={!connection?.preset || connection.deployments}
            value={address}
            onChange={({ target }) => setAddress(target.value)}
            placeholder={
              connection?.deployments ? "https://your-resource.openai.azure.com" : "http://localhost:8080/v1"
            }
          />
        </Field>
        {connection && hasSavedKey(connection) && isOtherServer && (
          <Checkbox
            className="col-span-2 wrap-anywhere"
            checked={keyMovesTo === address}
            onChange={({ target }) => moveKeyTo(target.checked ? address : undefined)}
          >
            Send the saved key to {serverOf(address) ?? "the new server"} from now on
          </Checkbox>
        )}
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
        <Field
          label="Time limit, in seconds"
          className="col-span-2"
          hint="For one attempt at a call, unless its agent sets a limit."
        >
          <Input
            name="timeout_seconds"
            type="number"
            min={0}
            max={86400}
            step="any"
            placeholder="300, or at least 1,200 if it is local"
            defaultValue={connection?.timeout_seconds || ""}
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
