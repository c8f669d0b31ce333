import { MutationCache, notifyManager, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { followChanges, refresh } from "@/api/live";
import { Toasts } from "@/components/ui/Toast";
import { ignoreSecondClicks } from "./doubleClicks";
import { createAppRouter } from "./router";
import "./styles.css";

// The token has set its cookie, and should not stay in the address bar or the history.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);

// By default a mutation's button becomes busy only after a timer, and a second press can come before that.
notifyManager.setScheduler(queueMicrotask);
ignoreSecondClicks();

const queries: QueryClient = new QueryClient({
  // The server is on this machine, so being offline is no reason to wait.
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
  mutationCache: new MutationCache({ onSuccess: () => void refresh(queries) }),
});
void followChanges(queries);

const router = createAppRouter(queries);
// Almost every visit uses these screens, so they are loaded soon after the first screen is drawn.
setTimeout(() => {
  void router.preloadRoute({ to: "/runs" });
  void router.loadRouteChunk(router.routesById["/runs/$id"]);
}, 500);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <Toasts>
        <RouterProvider router={router} />
      </Toasts>
    </QueryClientProvider>
  </StrictMode>,
);
