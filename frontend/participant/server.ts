import type { components } from "@/api/schema";
import { storedValue } from "./storedValue";

export type Page = components["schemas"]["StudyPage"];
export type Field = components["schemas"]["StudyField"];
export type Section = components["schemas"]["SheetSection"];

const given = new URLSearchParams(location.search);
const referral = new URLSearchParams(
  ["PROLIFIC_PID", "STUDY_ID", "SESSION_ID"].map((name) => [name, given.get(name) ?? ""]),
);

const storedSecret = storedValue("localStorage", `session:${referral.get("PROLIFIC_PID")}`);
const newSecret = () => crypto.getRandomValues(new Uint32Array(6)).join("-");
let secret = storedSecret.read() ?? newSecret();

/**
 * Stores the session's secret. Call it before anything is sent that the server stores, so that a lost reply cannot
 * lock the participant out. If another tab has stored a secret already, that one is used.
 */
export function keepSecret() {
  secret = storedSecret.read() ?? secret;
  storedSecret.write(secret);
}

/** The server refused a request, with a reason. Sending it again would not help. */
class Refusal extends Error {}

const timeoutMs = 30_000;
const maxPauseMs = 5000;

/** Sends a request, and retries until the server accepts or refuses it. Every request is safe to repeat. */
export async function send<T = Page>(path: string, body: object | undefined, onRetry: () => void): Promise<T> {
  for (let pause = 500; ; pause = Math.min(2 * pause, maxPauseMs)) {
    try {
      const response = await fetch(`${path}?${referral}`, {
        method: body ? "POST" : "GET",
        headers: { "X-Session": secret, "Content-Type": "application/json" },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(timeoutMs),
      });
      const reply = await response.json();
      if (response.ok) return reply;
      if ([400, 410, 413].includes(response.status) && reply.message) throw new Refusal(reply.message);
    } catch (error) {
      if (error instanceof Refusal) throw error;
    }
    onRetry();
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
