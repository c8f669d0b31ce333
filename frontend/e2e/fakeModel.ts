import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

type Schema = {
  type?: string | string[];
  enum?: unknown[];
  minimum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
};
type Completion = {
  model: string;
  messages: { role: string; content: string }[];
  max_tokens?: number;
  max_completion_tokens?: number;
  response_format?: { json_schema?: { schema: Schema } };
};

/** The kind of output that a call asks for. */
type OutputKind = "profile" | "baseline" | "plan" | "review" | "checklist" | "marks" | "reading" | "other";

/** An OpenAI-compatible server on loopback. It answers with the least that fits the schema that it is sent. */
export class FakeModel {
  static readonly id = "small";
  static readonly tokensPerCall = 1000;

  /** If this is set, a request with any other key is refused. */
  key?: string;
  /** A request with a higher cap on output is refused. */
  mostTokens = Number.POSITIVE_INFINITY;
  /** If this is false, the list of models is a 404, as at an Azure deployment. */
  lists = true;
  /** For each kind of output: fields that override those of the minimal reply, or a text to send instead. */
  replies: Partial<Record<OutputKind, object | string>> = {};
  /** If this is set, a lead gives each of its members a task. Otherwise it answers by itself. */
  delegates = false;
  /** If this is set, each review has one major finding. */
  findsFault = false;
  /** Changes a reply by what its messages say: its text, the model that it names, or its reason for ending. */
  script?: (prompt: string) => { content?: string; served?: string; ending?: string };
  /** What happens to the next requests in place of a reply: a 503, or a connection that closes. */
  faults: ("overloaded" | "dropped")[] = [];
  /** A plan is cut off if its cap on output is lower than this. */
  neededTokens = 0;
  /** What each call asked for, in order. */
  readonly calls: OutputKind[] = [];
  /** Each system prompt that was sent. */
  readonly systems = new Set<string | undefined>();

  private readonly holds = new Map<OutputKind, Promise<void>>();
  private readonly server = createServer(async (request, response) => {
    const fault = request.method === "POST" && this.faults.shift();
    if (fault === "dropped") return void request.resume().on("end", () => response.destroy());
    const [status, body] = fault
      ? [503, { error: { message: "The server is overloaded" } }]
      : await this.answer(request).catch((error) => {
          // A test may end, and stop the app, while a request is still being sent.
          if (request.readableAborted) return [499, {}] as const;
          throw error;
        });
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
  });

  get url() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  /** Keeps calls of one kind waiting until the returned function is called. */
  hold(kind: OutputKind): () => void {
    let release = () => {};
    this.holds.set(
      kind,
      new Promise((resolve) => {
        release = resolve;
      }),
    );
    return release;
  }

  private async answer(request: IncomingMessage): Promise<[number, object]> {
    if (this.key && request.headers.authorization !== `Bearer ${this.key}`) {
      return [401, { error: { message: "Incorrect API key provided", code: "invalid_api_key" } }];
    }
    if (request.method === "GET" && !this.lists) return [404, { error: { message: "Resource not found" } }];
    if (request.method === "GET") return [200, { data: [{ id: FakeModel.id }, { id: "large" }] }];

    const { model, messages, response_format, max_tokens, max_completion_tokens } = (await json(request)) as Completion;
    if ((max_tokens ?? 0) > this.mostTokens) return [400, { error: { message: "max_tokens is too large" } }];
    this.systems.add(messages.find(({ role }) => role === "system")?.content);
    const schema = response_format?.json_schema?.schema;
    const kind = kindOf(schema);
    this.calls.push(kind);
    await this.holds.get(kind);

    const scripted = this.replies[kind] ?? (schema ? {} : "Some free text.");
    const bare = Object(minimalValue(schema ?? {}));
    const members = this.delegates && schema?.properties?.tasks?.items?.properties?.member?.enum;
    if (members) bare.tasks = members.map((member) => ({ id: member, member, goal: "Help", criteria: [], after: [] }));
    const finding = this.findsFault && schema?.properties?.findings?.items;
    if (finding) bare.findings = [{ ...Object(minimalValue(finding)), severity: "major" }];
    const changes = this.script?.(messages.map(({ content }) => content).join("\n")) ?? {};
    const content =
      changes.content ?? (typeof scripted === "string" ? scripted : JSON.stringify({ ...bare, ...scripted }));
    const cap = max_tokens ?? max_completion_tokens ?? 0;
    const cutOff = kind === "plan" && cap < this.neededTokens;
    const [input, output] = [FakeModel.tokensPerCall - 200, cutOff ? cap : 200];
    return [
      200,
      {
        // A model with a price keeps its name, because a budget stops at a served name that has none.
        model: changes.served ?? (model === FakeModel.id ? `${model}-001` : model),
        choices: [
          {
            index: 0,
            finish_reason: cutOff ? "length" : (changes.ending ?? "stop"),
            message: { role: "assistant", content },
          },
        ],
        usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
      },
    ];
  }
}

function kindOf(schema: Schema | undefined): OutputKind {
  const fields = schema?.properties ?? {};
  if (fields.facts) return "profile";
  if (fields.harms) return "checklist";
  if (fields.marks) return "marks";
  if (fields.figures) return "reading";
  if (fields.budget) return fields.deviations ? "plan" : "baseline";
  return fields.findings ? "review" : "other";
}

function minimalValue(schema: Schema): unknown {
  const types = [schema.type ?? "null"].flat();
  if (types.includes("null")) return null;
  if (schema.enum) return schema.enum[0];
  if (schema.properties) {
    return Object.fromEntries(Object.entries(schema.properties).map(([name, field]) => [name, minimalValue(field)]));
  }
  return { array: [], boolean: false, string: "Scripted by a test." }[types[0] as string] ?? schema.minimum ?? 0;
}
