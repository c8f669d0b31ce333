import { Page } from "@/components/ui/Page";

export function ExperimentsScreen() {
  return <Page name="Experiments" headline="Experiments" />;
}
