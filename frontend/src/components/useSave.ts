import { useMutation, useQueryClient } from "@tanstack/react-query";
import { appQuery } from "@/api/app";
import { ask, type Schemas } from "@/api/client";
import { useToast } from "./ui/Toast";

type Reply<T> = Parameters<typeof ask<T>>[0];
type Requests = { throughDialog: () => Reply<Schemas["Saved"]>; asDownload: () => Reply<Blob> };

/** Saves a file: through the system's dialog in the window, as a download in a browser. */
export function useSave<Choice>(requestsFor: (choice: Choice) => Requests) {
  const queries = useQueryClient();
  const toast = useToast();
  return useMutation({
    mutationFn: async (choice: Choice) => {
      const { throughDialog, asDownload } = requestsFor(choice);
      if ((await queries.ensureQueryData(appQuery)).window) {
        const { path } = await ask(throughDialog());
        if (path) toast({ text: `Saved to ${path}` });
        return;
      }
      const reply = asDownload();
      const href = URL.createObjectURL(await ask(reply));
      const disposition = (await reply).response.headers.get("Content-Disposition");
      const download = disposition?.match(/filename="?([^";]+)/)?.[1] ?? "";
      Object.assign(document.createElement("a"), { href, download }).click();
      URL.revokeObjectURL(href);
    },
    onError: (error) => toast({ text: `Nothing was exported: ${error.message}`, failed: true }),
  });
}
