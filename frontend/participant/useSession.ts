import { useCallback, useEffect, useRef, useState } from "react";
import { type Page, send } from "./server";

const waitingPoll = 1500;
const closedPoll = 5000;

/** Returns the participant's current page. It changes only after the server has stored her answer. */
export function useSession() {
  const [page, setPage] = useState<Page>();
  const [state, setState] = useState<"idle" | "busy" | "offline">("idle");
  const [refusal, setRefusal] = useState<string>();
  const latest = useRef(0);

  const request = useCallback(async (path: string, body?: object) => {
    const own = ++latest.current;
    const ifLatest = (update: () => void) => own === latest.current && update();
    setState("busy");
    setRefusal(undefined);
    try {
      const next = await send(path, body, () => ifLatest(() => setState("offline")));
      ifLatest(() => setPage(next));
    } catch (error) {
      ifLatest(() => setRefusal((error as Error).message));
    }
    ifLatest(() => setState("idle"));
  }, []);

  useEffect(() => void request("session"), [request]);
  useEffect(() => {
    // Someone whom a closing has cut off goes on if the study opens again.
    const pause = page?.kind === "waiting" ? waitingPoll : page?.closed && page.joined && closedPoll;
    if (!pause || state !== "idle") return;
    const timer = setTimeout(() => request("session"), pause);
    return () => clearTimeout(timer);
  }, [page, state, request]);

  return { page, state, refusal, request };
}
