// Eino runs the pipeline as a CloudWeGo Eino chain, which stores nothing.
package main

import (
	"context"
	"encoding/json"
	"os"

	"github.com/cloudwego/eino-ext/components/model/openai"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"
	"github.com/eino-contrib/jsonschema"

	"turnout/bench/workload"
)

type state map[string]string

func main() {
	ctx := context.Background()
	workload.Main(func(agents []workload.Agent) (func(string) error, error) {
		chain, client := compose.NewChain[state, state](), workload.Client()
		for _, agent := range agents {
			var output jsonschema.Schema
			if err := json.Unmarshal(agent.Schema, &output); err != nil {
				return nil, err
			}
			model, err := openai.NewChatModel(ctx, &openai.ChatModelConfig{
				APIKey: os.Getenv("OPENAI_API_KEY"), BaseURL: os.Getenv("OPENAI_BASE_URL"),
				Model: workload.Model, HTTPClient: client,
				ResponseFormat: &openai.ChatCompletionResponseFormat{
					Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
					JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "output", JSONSchema: &output, Strict: true},
				},
			})
			if err != nil {
				return nil, err
			}
			chain.AppendLambda(compose.InvokableLambda(func(ctx context.Context, s state) (state, error) {
				reply, err := model.Generate(ctx,
					[]*schema.Message{schema.SystemMessage(agent.System), schema.UserMessage(agent.Message(s))})
				if err != nil {
					return nil, err
				}
				s[agent.Name] = reply.Content
				return s, workload.Parse(reply.Content)
			}))
		}
		compiled, err := chain.Compile(ctx)
		return func(persona string) error {
			_, err := compiled.Invoke(ctx, state{workload.Persona: persona})
			return err
		}, err
	})
}
