import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { Check, Ellipsis, KeyRound, Plus, X } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { addressOf, byName, type Connection, isSetUp, modelsQuery } from "@/api/connections";
import { count, plural } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { Select } from "@/components/ui/Field";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { ConnectionDialog } from "./ConnectionDialog";
import { useSaveConnection } from "./useSaveConnection";

type Props = { connection: Connection; defaultModel: string; onChoose: (model: string) => void };

export function ConnectionRow({ connection, defaultModel, onChoose }: Props) {
  const { name, key_source: keySource } = connection;
  const title = (connection.preset && connection.kind_title) || name;
  const setUp = isSetUp(connection);
  const models = useQuery({ ...modelsQuery(name), enabled: setUp });
  const add = useSaveConnection();
  const [dialog, setDialog] = useState<"edit" | "forget" | "delete">();
  const close = () => setDialog(undefined);

  return (
    <li aria-label={title} className="flex flex-col gap-3 border-t py-4">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="grow basis-56">
          <div className="flex items-center gap-2">
            <h3 className="font-semibold">{title}</h3>
            {setUp ? <TestResult models={models} /> : <Badge>{connection.needs_key ? "No key" : "Not added"}</Badge>}
          </div>
          <p className="text-xs text-muted">{describe(connection)}</p>
        </div>
        <div className="flex items-center gap-2">
          {setUp && models.isSuccess && models.data.length > 0 && (
            <Select
              aria-label={`Models of ${title}`}
              className="w-52"
              value={models.data.includes(defaultModel) ? defaultModel : ""}
              onChange={(event) => onChoose(event.target.value)}
            >
              <option value="" disabled>
                Pick a default model
              </option>
              {models.data.map((model) => (
                <option key={model} value={model}>
                  {model.slice(name.length + 1)}
                </option>
              ))}
            </Select>
          )}
          {setUp && (
            <Button busy={models.isFetching} onClick={() => models.refetch()}>
              Test
            </Button>
          )}
          {connection.needs_key && (
            <Button icon={KeyRound} onClick={() => setDialog("edit")}>
              Add a key
            </Button>
          )}
          {!setUp && !connection.needs_key && (
            <Button icon={Plus} busy={add.isPending} onClick={() => add.mutate({ name })}>
              Add {title}
            </Button>
          )}
          <Menu trigger={<Button look="quiet" icon={Ellipsis} aria-label={`Actions for ${title}`} />}>
            <MenuItem onSelect={() => setDialog("edit")}>Edit key, address and limits…</MenuItem>
            {(keySource === "keyring" || keySource === "memory") && (
              <MenuItem onSelect={() => setDialog("forget")}>Forget the key…</MenuItem>
            )}
            {connection.saved && <MenuItem onSelect={() => setDialog("delete")}>Remove…</MenuItem>}
          </Menu>
        </div>
      </div>
      {connection.notice && <Notice>{connection.notice}</Notice>}
      <ErrorNotice error={add.error ?? (setUp ? models.error : null)} />

      {dialog === "edit" && <ConnectionDialog connection={connection} onClose={close} />}
      {dialog === "forget" && (
        <Confirm
          title={`Forget the key of ${title}?`}
          verb="Forget"
          action={() => ask(api.DELETE("/api/connections/{name}/key", byName(name))).then(() => void models.refetch())}
          onClose={close}
        >
          The address and the limits stay.
        </Confirm>
      )}
      {dialog === "delete" && (
        <Confirm
          title={`Remove ${title}?`}
          verb="Remove"
          action={() => ask(api.DELETE("/api/connections/{name}", byName(name)))}
          onClose={close}
        >
          Its key, address and limits are erased. Past runs stay as they are.
        </Confirm>
      )}
    </li>
  );
}

function TestResult({ models }: { models: UseQueryResult<string[]> }) {
  if (models.isFetching || models.isPending) return <Badge>Testing…</Badge>;
  return models.isError ? (
    <Badge tone="danger" icon={X}>
      Test failed
    </Badge>
  ) : (
    <Badge tone="accent" icon={Check}>
      Answers, with {plural(models.data.length, "model")}
    </Badge>
  );
}

function describe(connection: Connection) {
  const keys = {
    environment: `key from ${connection.key_variable}`,
    keyring: "key in the system keyring",
    memory: "key kept until Turnout closes",
    none: "",
  };
  return [
    addressOf(connection),
    keys[connection.key_source ?? "none"],
    connection.local && "local, costs nothing",
    connection.concurrency && `${plural(connection.concurrency, "call")} at once`,
    !connection.concurrency && connection.kind === "ollama" && "Ollama gets 1 call at once",
    connection.requests_per_minute && `${count(connection.requests_per_minute)} a minute`,
  ]
    .filter(Boolean)
    .join(" · ");
}
