import { Page } from "@/components/ui/Page";

export function StudiesScreen() {
  return <Page name="Studies" headline="Studies" />;
}
