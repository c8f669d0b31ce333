import { useMutation, useQueryClient } from "@tanstack/react-query";
import { api, ask, type Schemas } from "@/api/client";
import { connectionsQuery, modelsQuery } from "@/api/connections";

/** Saves a connection, and drops its cached list of models so that it is tested again. */
export function useSaveConnection(onSaved?: () => void) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (body: Schemas["ConnectionWithKey"]) => ask(api.POST("/api/connections", { body })),
    gcTime: 0, // its variables hold the key
    onSuccess: async (saved) => {
      void queries.resetQueries(modelsQuery(saved));
      await queries.invalidateQueries(connectionsQuery);
      onSaved?.();
    },
  });
}
