import { Page } from "@/components/ui/Page";

export function PersonasScreen() {
  return <Page name="Personas" headline="Personas" />;
}
