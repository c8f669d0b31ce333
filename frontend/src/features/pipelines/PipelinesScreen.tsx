import { Page } from "@/components/ui/Page";

export function PipelinesScreen() {
  return <Page name="Pipelines" headline="Pipelines" />;
}
