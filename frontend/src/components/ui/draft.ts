/**
 * A draft is what the user has entered and not yet sent. It lasts through a reload and a change of screen.
 * Its key names the form and its subject, such as "fork/RUN". A key below that, "fork/RUN/budget", is a part of it.
 */

import { useState, useSyncExternalStore } from "react";
import { onStorageChange, store, stored, storedKeys } from "@/api/tabStorage";

const place = (key: string) => `draft/${key}/`;

export const saveDraft = (key: string, value: unknown) => store(place(key), value);

export const hasDraft = (key: string) => storedKeys(place(key)).length > 0;

/** Discards a draft, with all its parts. */
export function discardDraft(key: string) {
  for (const part of storedKeys(place(key))) store(part, undefined);
}

/** Like useState, but the state is a draft. It is `initial` while there is none. It must be JSON, and no secret. */
export function useDraft<T>(key: string, initial: T): [T, (value: T) => void];
export function useDraft<T>(key: string): [T | undefined, (value: T | undefined) => void];
export function useDraft<T>(key: string, initial?: T) {
  const value = useSyncExternalStore(onStorageChange, () => stored<T>(place(key)));
  return [value ?? initial, (next: T) => saveDraft(key, next)];
}

/** Reports whether there was a draft already when the component appeared. */
export const useResumedDraft = (key: string | undefined) => useState(() => key !== undefined && hasDraft(key))[0];
