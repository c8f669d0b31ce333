import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { Check, Ellipsis, KeyRound, X } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { addressOf, byName, type Connection, isSetUp, modelsQuery } from "@/api/connections";
import { count, duration, plural } from "@/components/format";
import { ModelSelect } from "@/components/ModelSelect";
import { Badge } from "@/components/ui/Badge";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { ConnectionDialog } from "./ConnectionDialog";
import { LearntForms } from "./LearntForms";
import { TestCallDialog } from "./TestCallDialog";

type Props = { connection: Connection; defaultModel: string; onChoose: (model: string) => void };

export function ConnectionRow({ connection, defaultModel, onChoose }: Props) {
  const { name, title = name, key_source: keySource } = connection;
  const setUp = isSetUp(connection);
  const models = useQuery({ ...modelsQuery(connection), enabled: setUp });
  const [dialog, setDialog] = useState<"edit" | "call" | "forget" | "delete">();
  const close = () => setDialog(undefined);
  const ownDefault = defaultModel.startsWith(`${name}/`) ? defaultModel : "";

  return (
    <li aria-label={title} className="flex flex-col gap-3 border-t py-4">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="min-w-0 grow basis-56">
          <div className="flex flex-wrap items-center gap-x-2">
            <h3 className="font-semibold">{title}</h3>
            {setUp ? (
              <TestResult models={models} deployments={connection.deployments} />
            ) : (
              <Badge>{connection.needs_key ? "No key" : "No address"}</Badge>
            )}
          </div>
          <p className="text-xs wrap-anywhere text-muted">{describe(connection)}</p>
        </div>
        <div className="flex flex-wrap items-center gap-2">
          {setUp ? (
            <>
              <ModelSelect
                aria-label={`Models of ${title}`}
                className="w-52"
                only={connection}
                value={ownDefault}
                onChange={onChoose}
              >
                <option value="" disabled>
                  Pick a default model
                </option>
              </ModelSelect>
              <Button busy={models.isFetching} onClick={() => models.refetch()}>
                Test
              </Button>
              <Button onClick={() => setDialog("call")}>Test a call…</Button>
            </>
          ) : (
            <Button icon={KeyRound} onClick={() => setDialog("edit")}>
              {connection.needs_key ? "Add a key" : "Set it up"}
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
      <ErrorNotice error={setUp ? models.error : null} />
      <LearntForms connection={connection} />

      {dialog === "edit" && <ConnectionDialog connection={connection} onClose={close} />}
      {dialog === "call" && (
        <TestCallDialog
          connection={connection}
          defaultId={ownDefault.slice(name.length + 1) || undefined}
          onClose={close}
        />
      )}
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

function TestResult({ models, deployments }: { models: UseQueryResult<string[]>; deployments?: boolean }) {
  if (models.isFetching || models.isPending) return <Badge>Testing…</Badge>;
  return models.isError ? (
    <Badge tone="danger" icon={X}>
      Test failed
    </Badge>
  ) : (
    <Badge tone="accent" icon={Check}>
      {deployments && "Answers; type a deployment's name"}
      {!deployments &&
        (models.data.length > 0
          ? `Answers, with ${plural(models.data.length, "model")}`
          : "Answers; type a model's name")}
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
    connection.timeout_seconds && `time limit ${duration(connection.timeout_seconds)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
