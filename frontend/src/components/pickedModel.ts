import { useQuery } from "@tanstack/react-query";
import { appQuery } from "@/api/app";
import { discardDraft, useDraft } from "./ui/draft";

const draft = "picked model";

export const forgetPickedModel = () => discardDraft(draft);

/** The model that the user picked on a screen, if she has. It lapses when the default model changes, in any window. */
export function usePickedModel(screen: string) {
  const defaultModel = useQuery(appQuery).data?.default_model;
  const [pick, setPick] = useDraft<{ model: string; insteadOf: string | undefined }>(`${draft}/${screen}`);
  const pickModel = (model: string) => setPick({ model, insteadOf: defaultModel });
  return [pick?.insteadOf === defaultModel ? pick?.model : undefined, pickModel] as const;
}
