import { useQuery } from "@tanstack/react-query";
import { useId } from "react";
import { type Connection, modelsQuery } from "@/api/connections";
import { Field, Input, textIn } from "./ui/Field";

/** Returns the whole name of the model that a form's ModelIdField holds. */
export const modelIn = (form: FormData, { name }: Connection) => `${name}/${textIn(form, "id")}`;

/** A field for the id of a connection's model. It suggests those that the server lists, and takes any other. */
export function ModelIdField({ connection, defaultId }: { connection: Connection; defaultId?: string }) {
  const { name, deployments, base_url: address } = connection;
  const listed = useQuery({ ...modelsQuery(connection), enabled: false }).data;
  const suggestions = useId();
  const spelling = deployments ? "The name that you gave the deployment" : "As the server spells it";
  return (
    <Field label={deployments ? "Deployment" : "Model's id"} hint={`${spelling}, without “${name}/”.`}>
      <Input
        name="id"
        required
        pattern="\s*\S+\s*"
        title="An id has no spaces."
        list={suggestions}
        autoCapitalize="none"
        autoComplete="off"
        spellCheck={false}
        defaultValue={defaultId ?? address?.match(/\/openai\/deployments\/([^/?]+)/)?.[1]}
      />
      <datalist id={suggestions}>
        {listed?.map((model) => (
          <option key={model} value={model.slice(name.length + 1)} />
        ))}
      </datalist>
    </Field>
  );
}
