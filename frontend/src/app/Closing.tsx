import { useEffect, useState } from "react";
import { plural } from "@/components/format";
import { Notice } from "@/components/ui/Notice";

type State = { calls: number; bySignal: boolean };

/** Says why the desktop window stays open after Quit. The window's closing.go sends the event. */
export function Closing() {
  const [state, setState] = useState<State>();
  useEffect(() => {
    const take = (event: Event) => setState((event as CustomEvent<State>).detail);
    addEventListener("turnout-closing", take);
    return () => removeEventListener("turnout-closing", take);
  }, []);
  if (!state) return null;
  return (
    <div className="fixed inset-x-4 bottom-4 z-50 mx-auto max-w-xl rounded-xl bg-surface shadow-lg">
      <Notice tone="warn" title={`Turnout is closing. It waits for ${plural(state.calls, "call")} in flight.`}>
        Their replies will be kept, and no new call starts.{!state.bySignal && " To leave without them, quit again."}
      </Notice>
    </div>
  );
}
