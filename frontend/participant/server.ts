import type { components } from "@/api/schema";
import { kept } from "./kept";

export type Page = components["schemas"]["StudyPage"];
export type Field = components["schemas"]["StudyField"];
export type Section = components["schemas"]["SheetSection"];

const given = new URLSearchParams(location.search);
const referral = new URLSearchParams(
  ["PROLIFIC_PID", "STUDY_ID", "SESSION_ID"].map((name) => [name, given.get(name) ?? ""]),
);

const storedSecret = kept("localStorage", `session:${referral.get("PROLIFIC_PID")}`);
const newSecret = () => crypto.getRandomValues(new Uint32Array(6)).join("-");
let secret = storedSecret.read() ?? newSecret();

/** Keeps the secret before consent is sent, so that a lost reply cannot lock her out. Another tab's comes first. */
export function keepSecret() {
  secret = storedSecret.read() ?? secret;
  storedSecret.write(secret);
}

/** The server's own reason for not taking a request. Sending it again would not help. */
class Refusal extends Error {}

const patience = 30_000;
const longestPause = 5000;

/** Sends a request until the server takes or refuses it. Every request is safe to repeat. */
export async function send<T = Page>(path: string, body: object | undefined, onTrouble: () => void): Promise<T> {
  for (let pause = 500; ; pause = Math.min(2 * pause, longestPause)) {
    try {
      const response = await fetch(`${path}?${referral}`, {
        method: body ? "POST" : "GET",
        headers: { "X-Session": secret, "Content-Type": "application/json" },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(patience),
      });
      const reply = await response.json();
      if (response.ok) return reply;
      if ([400, 410, 413].includes(response.status) && reply.message) throw new Refusal(reply.message);
    } catch (error) {
      if (error instanceof Refusal) throw error;
    }
    onTrouble();
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
