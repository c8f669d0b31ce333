/** What identifies an item across two plans. The same item has the same kind, and usually the same size. */
type Identity = { kind: string; size: number | null };

/**
 * Pairs the items of two lists by kind and size, since two readings of a persona may order them differently.
 * Items of different sizes are paired only if each list has just one unpaired item of that kind.
 * An item without a partner is paired with undefined.
 */
export function pairs<T>(from: T[], to: T[], identify: (item: T) => Identity): [T | undefined, T | undefined][] {
  const unpaired = new Set(from);
  const partners = new Map<T, T>();
  const alike = (items: Iterable<T>, item: T) =>
    [...items].filter((other) => identify(other).kind === identify(item).kind);
  const join = (item: T, partner: T | undefined) => {
    if (!partner) return;
    partners.set(item, partner);
    unpaired.delete(partner);
  };

  for (const item of to) {
    join(
      item,
      alike(unpaired, item).find((other) => identify(other).size === identify(item).size),
    );
  }
  const rest = to.filter((item) => !partners.has(item));
  for (const item of rest) {
    const candidates = alike(unpaired, item);
    if (candidates.length === 1 && alike(rest, item).length === 1) join(item, candidates[0]);
  }
  return [
    ...to.map((item): [T | undefined, T] => [partners.get(item), item]),
    ...[...unpaired].map((item): [T, undefined] => [item, undefined]),
  ];
}
