// Runs the pipeline as a LangGraph graph with its SQLite checkpointer.
// usage: node run.js AGENTS PERSONAS CONCURRENCY, in the folder that is to hold the database
import { readFileSync } from "node:fs";
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { ChatOpenAI } from "@langchain/openai";

const [agentsFile, personasFile, concurrency] = process.argv.slice(2);
const agents = JSON.parse(readFileSync(agentsFile, "utf8"));
const personas = readFileSync(personasFile, "utf8").trim().split("\n").values();

const channels = ["persona", ...agents.map((agent) => agent.name)];
const graph = new StateGraph(Annotation.Root(Object.fromEntries(channels.map((name) => [name, Annotation()]))));
const model = new ChatOpenAI({ model: "bench", configuration: { baseURL: process.env.OPENAI_BASE_URL } });

let previous = START;
for (const { name, system, schema, parts } of agents) {
  const response_format = { type: "json_schema", json_schema: { name: "output", schema, strict: true } };
  graph.addNode(`ask_${name}`, async (state) => {
    const read = (what) => (what === "persona" ? state.persona : JSON.stringify(state[what]));
    const message = parts.map((part) => (part.reads ? read(part.reads) : (part.text ?? ""))).join("");
    const reply = await model.invoke(
      [
        ["system", system],
        ["user", message],
      ],
      { response_format },
    );
    return { [name]: JSON.parse(reply.content) };
  });
  graph.addEdge(previous, `ask_${name}`);
  previous = `ask_${name}`;
}
const checkpointer = SqliteSaver.fromConnString("checkpoints.db");
const app = graph.addEdge(previous, END).compile({ checkpointer });

await Promise.all(
  Array.from({ length: Number(concurrency) }, async () => {
    for (const line of personas) {
      const { id, text } = JSON.parse(line);
      await app.invoke({ persona: text }, { configurable: { thread_id: id } });
    }
  }),
);
checkpointer.db.close();
