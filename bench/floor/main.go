// Floor makes the pipeline's calls with a bare client, and nothing else.
package main

import (
	"context"
	"os"

	"github.com/sashabaranov/go-openai"

	"turnout/bench/workload"
)

func main() {
	config := openai.DefaultConfig(os.Getenv("OPENAI_API_KEY"))
	config.BaseURL, config.HTTPClient = os.Getenv("OPENAI_BASE_URL"), workload.Client()
	client := openai.NewClientWithConfig(config)

	workload.Main(func(agents []workload.Agent) (func(string) error, error) {
		return func(persona string) error {
			state := map[string]string{workload.Persona: persona}
			for _, agent := range agents {
				response, err := client.CreateChatCompletion(context.Background(), openai.ChatCompletionRequest{
					Model: workload.Model,
					Messages: []openai.ChatCompletionMessage{
						{Role: "system", Content: agent.System}, {Role: "user", Content: agent.Message(state)},
					},
					ResponseFormat: &openai.ChatCompletionResponseFormat{
						Type: openai.ChatCompletionResponseFormatTypeJSONSchema,
						JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{
							Name: "output", Schema: agent.Schema, Strict: true,
						},
					},
				})
				if err != nil {
					return err
				}
				state[agent.Name] = response.Choices[0].Message.Content
				if err := workload.Parse(state[agent.Name]); err != nil {
					return err
				}
			}
			return nil
		}, nil
	})
}
