import { useMutation, useQueryClient } from "@tanstack/react-query";
import { appQuery } from "@/api/app";
import { api, ask } from "@/api/client";
import type { paths } from "@/api/schema";
import { useToast } from "./ui/Toast";

type ExportQuery = NonNullable<paths["/api/export"]["get"]["parameters"]["query"]>;

const querySerializer = { array: { style: "form", explode: false } } as const;

/** Saves an export: through the system's dialog in the window, as a download in a browser. */
export function useExport() {
  const queries = useQueryClient();
  const toast = useToast();
  return useMutation({
    mutationFn: async (query: ExportQuery) => {
      const request = { params: { query }, querySerializer };
      if ((await queries.ensureQueryData(appQuery)).window) {
        const { path } = await ask(api.POST("/api/export", request));
        if (path) toast({ text: `Saved to ${path}` });
        return;
      }
      const answer = api.GET("/api/export", { ...request, parseAs: "blob" });
      const file = await ask(answer);
      const disposition = (await answer).response.headers.get("Content-Disposition");
      download(file, disposition?.match(/filename="?([^";]+)/)?.[1] ?? "");
    },
    onError: (error) => toast({ text: `Nothing was exported: ${error.message}`, failed: true }),
  });
}

function download(file: Blob, name: string) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
