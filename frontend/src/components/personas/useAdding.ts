import { useMutation } from "@tanstack/react-query";
import type { Added } from "@/api/personas";
import { plural } from "@/components/format";
import { useToast } from "@/components/ui/Toast";

/** A mutation that adds personas to a set, and says how many were new. */
export function useAdding<Input = void>(add: (input: Input) => Promise<Added>, onAdded: (set: string) => void) {
  const toast = useToast();
  return useMutation({
    mutationFn: add,
    onSuccess: ({ set, added, relabelled, without_text }) => {
      const changes = [
        added > 0 && `Added ${plural(added, "persona")} to ${set}.`,
        relabelled > 0 && `Updated the labels or tags of ${plural(relabelled, "persona")} in ${set}.`,
      ];
      const text = changes.filter(Boolean).join(" ") || `Nothing new: ${set} has it all already.`;
      toast({ text: without_text ? `${text} Passed over ${plural(without_text, "row")} with no text.` : text });
      onAdded(set);
    },
  });
}
