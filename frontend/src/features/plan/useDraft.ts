import { useState } from "react";
import type { Schemas } from "@/api/client";

type Draft = Schemas["NewRun"] & { pipeline: string };

let kept: Draft = { text: "", pipeline: "hierarchical" };

/** Holds the form of the Plan screen. Its state outlives the screen, so that a visit to Settings loses nothing. */
export function useDraft() {
  const [draft, setDraft] = useState(kept);
  const change = (part: Partial<Draft>) => {
    kept = { ...kept, ...part };
    setDraft(kept);
  };
  return [draft, change] as const;
}
