import { createContext } from "react";

/** The step at which the fork dialog opens, and the kind of change that it offers first. */
export type ForkStart = { step?: string; change?: "route" | "output"; field?: string };

/** The actions that a span's view offers. An action that is undefined gets no button. */
export const SpanActions = createContext<{ open?: (spanId: string) => void; fork?: (start: ForkStart) => void }>({});
