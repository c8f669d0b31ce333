import { type QueryKey, useIsFetching } from "@tanstack/react-query";
import { useState } from "react";

/**
 * Returns the latest value, but holds it while a query is in flight. Keys typed during one search all go into the next.
 */
export function useLatest<T>(value: T, queryKey: QueryKey): T {
  const [held, setHeld] = useState(value);
  const reading = useIsFetching({ queryKey, type: "active" }) > 0;
  if (!reading && held !== value) setHeld(value);
  return held;
}
