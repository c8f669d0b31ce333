import { useQueries, useQuery } from "@tanstack/react-query";
import { type ComponentProps, type ReactNode, useState } from "react";
import { builtin, type Connection, connectionsQuery, isSetUp, modelsQuery } from "@/api/connections";
import { modelName } from "./format";
import { ModelIdField, modelIn } from "./ModelIdField";
import { dear } from "./modelPair";
import { Select } from "./ui/Field";
import { FormDialog } from "./ui/FormDialog";

type Props = Omit<ComponentProps<typeof Select>, "value" | "onChange" | "children"> & {
  value: string;
  onChange: (model: string) => void;
  /** Offers only this connection's models. */
  only?: Connection;
  /** The options that come before the connections' models. By default that is the built-in planner. */
  children?: ReactNode;
};

/** Picks a model of any connection that is set up. A model that its server does not list can be typed. */
export function ModelSelect({ value, onChange, only, children, ...select }: Props) {
  const all = useQuery(connectionsQuery).data?.filter(isSetUp) ?? [];
  const connections = only ? [only] : all;
  const lists = useQueries({ queries: connections.map(modelsQuery) });
  const [typingFor, setTypingFor] = useState<Connection>();
  const listed = ["", builtin, dear].includes(value) || lists.some(({ data }) => data?.includes(value));
  const label = (model: string) => (only ? model.slice(only.name.length + 1) : model);
  const pick = (picked: string) => {
    const connection = connections.find(({ name }) => picked === `${name}/`);
    if (connection) setTypingFor(connection);
    else onChange(picked);
  };

  return (
    <>
      <Select {...select} value={value} onChange={(event) => pick(event.target.value)}>
        {children ?? <option value={builtin}>{modelName(builtin)}</option>}
        {!listed && <option value={value}>{label(value)}</option>}
        {connections.map(({ name }, i) => (
          <optgroup key={name} label={name}>
            <option value={`${name}/`}>Type a name…</option>
            {lists[i]?.data?.map((model) => (
              <option key={model} value={model}>
                {label(model)}
              </option>
            ))}
            {lists[i]?.isLoading && <option disabled>Asking for its models…</option>}
            {lists[i]?.isError && <option disabled>Its list failed; test it in Settings</option>}
          </optgroup>
        ))}
      </Select>
      {typingFor && (
        <FormDialog
          title={`Name a model of ${typingFor.title}`}
          lead="It need not be in the server's list."
          verb="Use it"
          work={{ error: null, isPending: false }}
          onClose={() => setTypingFor(undefined)}
          draft={`model name/${typingFor.name}`}
          onSubmit={async (form) => {
            onChange(modelIn(form, typingFor));
            setTypingFor(undefined);
          }}
        >
          <ModelIdField connection={typingFor} />
        </FormDialog>
      )}
    </>
  );
}
