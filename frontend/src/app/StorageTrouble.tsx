import { useQuery } from "@tanstack/react-query";
import { api, ask } from "@/api/client";
import { notLive } from "@/api/live";
import { Notice } from "@/components/ui/Notice";

/** Warns that the disk or the database is failing. It has to poll, because a failed write causes no live update. */
export function StorageTrouble() {
  const message = useQuery({
    queryKey: ["trouble"],
    queryFn: () => ask(api.GET("/api/trouble")),
    ...notLive,
    refetchInterval: 3000,
  }).data?.message;
  return message ? (
    <Notice tone="danger" title="Turnout cannot store work safely, so it has paused all of it.">
      <p className="first-letter:uppercase">{message}.</p>
    </Notice>
  ) : null;
}
