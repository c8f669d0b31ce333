package model

import (
	"maps"
	"slices"
	"time"
)

// Learnt is what a model's server was found to need. It holds for every request to that model, whatever its pipeline.
type Learnt struct {
	// Form has neither a cap nor NoThinking, since those depend on the request.
	Form Form `json:"form,omitzero"`
	// Caps gives, for each cap that had to be used, the size in bytes of the smallest request that needed it. Where a
	// server limits the prompt and the output together, shorter prompts then keep a larger cap.
	Caps            map[int]int `json:"caps,omitempty"`
	RefusedThinking []string    `json:"refused_thinking,omitempty"`
	At              time.Time   `json:"at"`
}

// formFor returns the form in which to send a request.
func (l Learnt) formFor(request *Request) Form {
	form := l.Form
	form.NoThinking = slices.Contains(l.RefusedThinking, request.Thinking)
	for limit, bytes := range l.Caps {
		if request.Bytes() >= bytes*3/4 { // a slightly shorter request would be refused too
			form = form.plus(Form{MaxTokens: limit})
		}
	}
	return form
}

// with returns what is known once a form of a request has been accepted. It does not change l.
func (l Learnt) with(request *Request, form Form) Learnt {
	if bytes, known := l.Caps[form.MaxTokens]; form.MaxTokens > 0 && (!known || request.Bytes() < bytes) {
		caps := map[int]int{}
		maps.Copy(caps, l.Caps)
		caps[form.MaxTokens], l.Caps = request.Bytes(), caps
	}
	if form.NoThinking && !slices.Contains(l.RefusedThinking, request.Thinking) {
		l.RefusedThinking = append(slices.Clip(l.RefusedThinking), request.Thinking)
	}
	form.MaxTokens, form.NoThinking = 0, false
	l.Form, l.At = l.Form.plus(form), time.Now().UTC()
	return l
}

// without returns the changes of a form that another does not make.
func (f Form) without(other Form) Form {
	if f.MaxTokens == other.MaxTokens {
		f.MaxTokens = 0
	}
	if f.Schema == other.Schema {
		f.Schema = ""
	}
	f.Responses = f.Responses && !other.Responses
	f.NoTemperature = f.NoTemperature && !other.NoTemperature
	f.NoThinking = f.NoThinking && !other.NoThinking
	return f
}
