package ollama

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// failure classifies a response that holds no reply. Ollama's errors have no codes, so some are recognised by their
// message.
func failure(exchange *wire.Exchange, chat *chat) *model.Failure {
	message := errorIn(exchange)
	switch {
	case message == "" && exchange.Status < http.StatusMultipleChoices:
		return exchange.Garbled()
	case overflowed(exchange):
		tooLong := exchange.TooLong(fmt.Sprintf("in a context of %d tokens, Ollama says: %s", chat.Options.Context, message))
		tooLong.Cause = "" // Ollama refuses only a prompt that is too long by itself, so no other form can help
		return tooLong
	case strings.Contains(message, "requires more system memory"):
		return exchange.Refused(model.Rejected, fmt.Sprintf("%s. The call needs a context of %d tokens; "+
			"lower the agent's max_tokens, or choose a smaller model", message, chat.Options.Context))
	case exchange.Status == http.StatusNotFound && message != "":
		return exchange.Refused(model.UnknownModel, fmt.Sprintf("%s. To fetch it: ollama pull %s", message, chat.Model))
	}
	return exchange.Refused(wire.ClassOf(exchange.Status), message)
}

// overflowed reports whether Ollama refused a prompt as too long. Later versions pass on llama.cpp's error.
func overflowed(exchange *wire.Exchange) bool {
	message := errorIn(exchange)
	return strings.Contains(message, "exceeds the context length") || strings.Contains(message, "exceed_context_size_error")
}

func errorIn(exchange *wire.Exchange) string {
	var body struct{ Error string }
	_ = json.Unmarshal(exchange.Body, &body) // a body of another shape has no message
	return body.Error
}
