/** Values that last as long as this tab or window does, through any reload. */

const values = new Map<string, unknown>();
const listeners = new Set<() => void>();

export function onStorageChange(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Returns the same object until the value is stored again, as React needs. */
export function stored<T>(key: string): T | undefined {
  if (!values.has(key)) values.set(key, JSON.parse(sessionStorage.getItem(key) ?? "{}").value);
  return values.get(key) as T | undefined;
}

/** Stores a value. Undefined removes it. */
export function store(key: string, value: unknown) {
  values.set(key, value);
  sessionStorage.removeItem(key);
  try {
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify({ value }));
  } catch {
    // The browser's storage is full. The value still lasts until a reload.
  }
  for (const listener of listeners) listener();
}

export const storedKeys = (prefix: string) =>
  [...new Set([...values.keys(), ...Object.keys(sessionStorage)])].filter(
    (key) => key.startsWith(prefix) && stored(key) !== undefined,
  );
