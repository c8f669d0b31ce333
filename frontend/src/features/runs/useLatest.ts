import { type QueryKey, useIsFetching } from "@tanstack/react-query";
import { useState } from "react";

/** Follows a value, but not while a query is being read: keys typed during one search all go into the next. */
export function useLatest<T>(value: T, queryKey: QueryKey): T {
  const [held, setHeld] = useState(value);
  const reading = useIsFetching({ queryKey, type: "active" }) > 0;
  if (!reading && held !== value) setHeld(value);
  return held;
}
