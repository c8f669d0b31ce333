import type { Selection } from "@/api/personas";
import { list, plural } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";

/** Says that an experiment takes only some personas of its set, if that is so. */
export function PartOfSet({ part: { tag, search, keys }, onWhole }: { part: Selection; onWhole: () => void }) {
  const limits = [tag && `tagged “${tag}”`, search && `found by “${search}”`].filter((limit) => !!limit) as string[];
  if (!keys && limits.length === 0) return null;
  return (
    <Notice actions={<Button onClick={onWhole}>Take the whole set</Button>}>
      {keys ? `Only the ${plural(keys.length, "persona")} that you chose.` : `Only the personas ${list(limits)}.`}
    </Notice>
  );
}
