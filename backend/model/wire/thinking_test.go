package wire

import (
	"encoding/json"
	"strings"
	"testing"

	"turnout/backend/model"
)

func separated(request model.Request, text, reasoning string) *model.Reply {
	reply := &model.Reply{Text: text, Tokens: Tokens(10, 5, 0, 0)}
	SeparateThinking(&request, reply, reasoning)
	return reply
}

var withThinking = []string{
	"<think>Hm.</think>\nKeep cash.",
	"\n <thinking>\nHm.\n</thinking>\n\nKeep cash.\n",
	"<thought>Hm.</thought>Keep cash.",
	"<reasoning>Hm.</reasoning> Keep cash.",
	"[THINK]Hm.[/THINK]Keep cash.",
	"◁think▷Hm.◁/think▷Keep cash.",
	"<seed:think>Hm.</seed:think>Keep cash.",
	"<mm:think>Hm.</mm:think>Keep cash.",
	"Hm.\n</mm:think>\nKeep cash.",
	"<scratchpad>{}</scratchpad>\nKeep cash.",
	"<inner_thoughts>Hm.</inner_thoughts>Keep cash.",
	"<|thinking|>Hm.<|/thinking|>Keep cash.",
	`<think effort="low">Hm.</think>Keep cash.`,
	"<THINK>Hm.</THINK>Keep cash.",
	"<think> so, hm </think> Keep cash.",
	"<think>One.</think><think>Two.</think>Keep cash.",
	"<think>One.</think>\n<reasoning>Two.</reasoning>\nKeep cash.",
	"<think>A \"quote and a ``` fence.</think>Keep cash.",
	"Keep cash.\n<thinking>Was that right?</thinking>",
	"Hm.\n</think>\n\nKeep cash.",
	"Hm, a ``` fence.\n</think>\n\nKeep cash.",
	"Hm.</think>Keep cash.",
	"Hm. </think> Keep cash.",
	"some musing</think>Keep cash.",
	"<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Keep cash.<|return|>",
	"Hm.<|end|><|start|>assistant<|channel|>final <|constrain|>text<|message|>Keep cash.",
	"analysisHm.assistantfinalKeep cash.",
	"<|channel>thought\nHm.<channel|>Keep cash.",
}

func TestThinkingUnderAnyTagIsNoPartOfTheAnswer(t *testing.T) {
	for _, text := range withThinking {
		got := separated(model.Request{}, text, "")
		if got.Text != "Keep cash." || got.RawText != text || got.Tokens.Thinking != nil || *got.Tokens.Total != 15 {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}

func TestAModelThatThoughtNothingHasACountOfZero(t *testing.T) {
	for _, text := range []string{"<think>\n\n</think>\n\nKeep cash.", "<|channel|>final<|message|>Keep cash."} {
		if got := separated(model.Request{}, text, " "); got.Text != "Keep cash." || got.Tokens.Thinking == nil {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}

var mentions = []string{
	"  Spend < 4% a year.\n",
	"Some models write <think>like this</think> first.",
	"The tag </think> ends it.",
	"It ends with `</think>`.",
	`Look for "</think>" in the log.`,
	"It ends with </think>",
	"<think> is a tag of Qwen's.",
	"<think> and </think> are tags of Qwen's.",
	"For example:\n```\n<think>\nHm.\n</think>\n```",
	"For example:\n```\n</think>\n```",
	"It starts with\n<think>\nand goes on.",
	`{"note":"a.</think>b","quote":"\"<think>"}`,
	"{\n  \"note\": \"<think>a</think>b\"\n}",
	`Here: {"note":"say \"a\".</think>b"}`,
	`{"note":"<|channel|>final<|message|>b"}`,
	"<final_thoughts>Keep cash.</final_thoughts>",
	"Keep cash.\n<final_thoughts>Soon.</final_thoughts>\nBye.",
	"analysis shows that cash is low.",
}

func TestAnAnswerThatOnlyMentionsATagStaysWhole(t *testing.T) {
	for _, text := range mentions {
		if got := separated(model.Request{}, text, ""); got.Text != text || got.RawText != "" || got.Tokens.Thinking == nil {
			t.Errorf("%q gave %+v", text, got)
		}
		if got := separated(model.Request{}, "<think>Hm.</think>\n"+text, ""); got.Text != strings.TrimSpace(text) {
			t.Errorf("after thinking, %q gave %q", text, got.Text)
		}
	}
}

func TestOnlyJSONThatWasAskedForIsTakenFromTheThinking(t *testing.T) {
	const answer = `{"a": {"b": [1]}, "c": "}"}`
	for thinking, want := range map[string]string{
		answer: answer,
		`Maybe {"a": 0}, or [x. So: ` + answer + "\n": answer,
		"So:\n```json\n" + answer + "\n```":           answer,
		answer + " But wait.":                         "",
		`{"a": {"b": 1}`:                              "",
		`{"a" : [{"b": 1}]`:                           "",
		`{"a": 0} ` + answer:                          answer,
		"Keep cash, I think.":                         "",
	} {
		for _, request := range []model.Request{{Schema: json.RawMessage("{}")}, {Form: model.Form{Schema: model.SchemaPrompt}}} {
			if got := separated(request, "\n", thinking); got.Text != want {
				t.Errorf("%q gave %q", thinking, got.Text)
			}
			if got := separated(request, "<think>"+thinking, ""); got.Text != want {
				t.Errorf("after a tag, %q gave %q", thinking, got.Text)
			}
			if got := separated(request, "1", thinking); got.Text != "1" {
				t.Errorf("%q replaced an answer", thinking)
			}
		}
		if got := separated(model.Request{}, "<think>"+thinking, thinking); got.Text != "" {
			t.Errorf("%q became the free text %q", thinking, got.Text)
		}
	}
}

func FuzzAnAnswerIsNeverLongerAndJSONStaysWhole(f *testing.F) {
	for _, text := range append(withThinking, mentions...) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		request := model.Request{Schema: json.RawMessage("{}")}
		if got := separated(request, text, ""); len(got.Text) > len(text) {
			t.Errorf("%q gave %q", text, got.Text)
		}
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", " ")
		if err := encoder.Encode([]string{text, text}); err != nil {
			t.Fatal(err)
		}
		if got := separated(request, encoded.String(), ""); got.Text != encoded.String() {
			t.Errorf("%q gave %q", encoded.String(), got.Text)
		}
	})
}
