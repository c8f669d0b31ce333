/** Reads and writes one value in the browser's storage. If storage is switched off, the study works until a reload. */
export function storedValue(storage: "localStorage" | "sessionStorage", key: string) {
  function attempt<T>(use: (store: Storage) => T) {
    try {
      return use(window[storage]);
    } catch {
      return null;
    }
  }
  return {
    read: () => attempt((store) => store.getItem(key)),
    write: (value: string) => attempt((store) => store.setItem(key, value)),
    clear: () => attempt((store) => store.removeItem(key)),
  };
}
