import { useQuery } from "@tanstack/react-query";
import { api, ask } from "@/api/client";
import type { Design } from "@/api/studies";
import { useDebounced } from "@/components/useDebounced";
import { tidied } from "./design";

/** The time, cost and pages that a study would have with a design, which need not be saved. */
export function useDesignPreview(id: string, design: Design, slot = 0) {
  const body = tidied(useDebounced(design));
  return useQuery({
    queryKey: ["study", id, "draft", body, slot],
    queryFn: () => ask(api.POST("/api/studies/{id}/draft", { params: { path: { id }, query: { slot } }, body })),
    placeholderData: (earlier) => earlier,
  });
}
