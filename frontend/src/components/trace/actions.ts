import { createContext } from "react";

/** Where a fork starts, and what it is about to change there. */
export type ForkStart = { step?: string; change?: "route" | "output"; field?: string };

/** What can be done from a span. An action that is absent is not offered. */
export const SpanActions = createContext<{ open?: (spanId: string) => void; fork?: (start: ForkStart) => void }>({});
