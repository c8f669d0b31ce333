/** Whether the server still answers. If it does not, all that the page shows is only what it last knew. */

import { useSyncExternalStore } from "react";

let isAnswering = true;
const listeners = new Set<() => void>();

export function setAnswering(answers: boolean) {
  isAnswering = answers;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Whatever says that work is under way must ask this first. */
export const useIsAnswering = () => useSyncExternalStore(subscribe, () => isAnswering);
