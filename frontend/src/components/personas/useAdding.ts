import { useMutation } from "@tanstack/react-query";
import type { Added } from "@/api/personas";
import { plural } from "@/components/format";
import { useToast } from "@/components/ui/Toast";

/** A mutation that adds personas to a set, and says how many were new. */
export function useAdding<Input = void>(add: (input: Input) => Promise<Added>, onAdded: (set: string) => void) {
  const toast = useToast();
  return useMutation({
    mutationFn: add,
    onSuccess: ({ set, added }) => {
      toast({
        text: added ? `Added ${plural(added, "persona")} to ${set}.` : `Nothing new: ${set} has it all already.`,
      });
      onAdded(set);
    },
  });
}
