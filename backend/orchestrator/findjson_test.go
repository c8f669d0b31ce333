package orchestrator

import (
	"encoding/json"
	"testing"
)

var jsonInProse = map[string]string{
	`Here it is: {"n": 1}`:                                  `{"n":1}`,
	"{\"n\": 1}\n\nI hope that {this} helps [1].":           `{"n":1}`,
	"[1] See the rules.\n{\"n\": [2]} Done.":                `{"n":[2]}`,
	"```json\n{\"n\": 1}":                                   `{"n":1}`,
	"```JSON5\n{\"n\": 1}\n```\nRun it so:\n```\ngo\n```":   `{"n":1}`,
	"It is {\"n\": 1}, that is:\n{\"n\":1}":                 `{"n":1}`,
	`Sure. {"n": "a } ] </think> {\"b\": 1}"} Bye.`:         `{"n":"a } ] </think> {\"b\": 1}"}`,
	"The list:\n[1, 2]\nThat is all.":                       `[1,2]`,
	`The list is [{"n": 1}, {"n": 2}] in all.`:              `[{"n":1},{"n":2}]`,
	`<think>{"n": 0}</think>So: {"n": 1}`:                   `{"n":1}`,
	`<think>{"n": 0}</think>I cannot say.`:                  "",
	`Either {"n": 1} or {"n": 2}`:                           "",
	`First {"n": 1}, but better {"n": 2,}`:                  "",
	`Here: {"a": {"n": 1}, "b": `:                           "",
	`Here: {a: {"n": 1}}`:                                   "",
	`Here: [{"n": 1}, oops]`:                                "",
	`{"a": 1}, "b": 2}`:                                     "",
	`"a": {"n": 1}}`:                                        "",
	"I cannot say, as the rules [1] and the law [2] differ": "",
}

func TestJSONIsFoundInProseOnlyIfItIsTheOneWholeAnswer(t *testing.T) {
	for text, want := range jsonInProse {
		if got, err := findJSON(text); string(got) != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %s, %v", text, got, err)
		}
	}
}

func FuzzWhatIsFoundIsJSON(f *testing.F) {
	for text := range jsonInProse {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if found, err := findJSON(text); err == nil && !json.Valid(found) {
			t.Errorf("%q gave %s", text, found)
		}
	})
}
