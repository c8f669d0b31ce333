/** Compares two values as JSON. The order of an object's keys counts. */
export const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Like `same`, but a value that is missing equals one that is null. */
export const sameOrUnset = (a: unknown, b: unknown) => same(a ?? null, b ?? null);
