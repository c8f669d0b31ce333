import { queryOptions } from "@tanstack/react-query";
import { api, ask, type Schemas } from "./client";
import { notLive } from "./live";

export type Connection = Schemas["Connection"];

export const builtin = "builtin";

export const byName = (name: string) => ({ params: { path: { name } } });

/** Reports whether Settings lists a connection. A local server's variable may be set for other programs' sake. */
export const isAdded = ({ saved, chosen, local }: Connection) => saved || (chosen && !local);

/** Reports whether a connection can be used. */
export const isSetUp = (connection: Connection) =>
  Boolean(isAdded(connection) && connection.base_url && !connection.needs_key);

/** Returns the address to show. Ollama's is stored with /v1, but users know it without. */
export const addressOf = ({ kind, base_url }: Connection) =>
  kind === "ollama" ? base_url?.replace(/\/v1$/, "") : base_url;

export const connectionsQuery = queryOptions({
  queryKey: ["connections"],
  queryFn: async () => (await ask(api.GET("/api/connections"))) ?? [],
});

/** Lists a connection's models by their full names. It asks the provider, so it also tests the connection. */
export const modelsQuery = ({ name, base_url: address }: Connection) =>
  queryOptions({
    // A restore, or another process, may change the address.
    queryKey: ["models", name, address],
    queryFn: async () => {
      const ids = await ask(api.GET("/api/connections/{name}/models", byName(name)));
      return (ids ?? []).map((id) => `${name}/${id}`);
    },
    ...notLive,
  });

export const pricesQuery = queryOptions({ queryKey: ["prices"], queryFn: () => ask(api.GET("/api/prices")) });
