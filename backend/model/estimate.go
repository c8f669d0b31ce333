package model

// bytesPerToken is a rough rule for English and JSON.
const bytesPerToken = 4

// EstimateTokens returns about how many tokens a text of that many bytes has.
func EstimateTokens(bytes int) int { return bytes / bytesPerToken }

// Bytes returns the size of all that the model reads: the conversation, the reply's schema and the tools.
func (r *Request) Bytes() int {
	size := r.PromptBytes() + len(r.Schema)
	for _, tool := range r.Tools {
		size += len(tool.Name) + len(tool.Description) + len(tool.Parameters)
	}
	return size
}
