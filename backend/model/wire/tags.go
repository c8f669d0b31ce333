package wire

import (
	"regexp"
	"slices"
	"strings"
)

// thinkingTag is a pair of marks that some model writes around its thinking.
type thinkingTag struct{ open, close string }

var thinkingTags = append(elements("think", "thinking", "thought", "reasoning", "seed:think"), []thinkingTag{
	{"[THINK]", "[/THINK]"},
	{"◁think▷", "◁/think▷"},
	{"<|channel>thought", "<channel|>"},
	{"<|begin_of_thought|>", "<|end_of_thought|>"},
	{"<|START_THINKING|>", "<|END_THINKING|>"},
}...)

// elements returns the tags with some names, each as <name>, <Name> and <NAME>.
func elements(names ...string) (tags []thinkingTag) {
	for _, name := range names {
		for _, spelling := range []string{name, strings.ToUpper(name[:1]) + name[1:], strings.ToUpper(name)} {
			tags = append(tags, thinkingTag{"<" + spelling + ">", "</" + spelling + ">"})
		}
	}
	return tags
}

var (
	otherOpening = regexp.MustCompile(`^\s*(<(\|?)([\w:-]*(?i:think|thought|reasoning|scratchpad)[\w-]*\|?)(?:\s[^<>]*)?>)`)
	otherClosing = regexp.MustCompile(`</(\w+:think(?:ing)?)>`)
)

// otherTags returns a tag that only its name shows to hold thinking, such as <mm:think>. A prompt may have asked for an
// element of such a name, so it must start the text and have an answer after it, unless it has a vendor's prefix.
func otherTags(text string) []thinkingTag {
	if found := otherOpening.FindStringSubmatch(text); found != nil {
		tag := thinkingTag{found[1], "<" + found[2] + "/" + found[3] + ">"}
		if _, answer, _ := strings.Cut(text, tag.close); strings.TrimSpace(answer) != "" {
			return []thinkingTag{tag}
		}
	}
	if found := otherClosing.FindStringSubmatch(text); found != nil {
		return elements(found[1])
	}
	return nil
}

const fence = "```"

// splitThinking separates a text's answer from the thinking in it. A text without thinking is returned as it is.
func splitThinking(text string) (answer, thinking string) {
	mayHaveTag := strings.Contains(text, ">") || strings.Contains(text, "THINK]") || strings.Contains(text, "▷")
	if !mayHaveTag && !strings.HasPrefix(text, "analysis") {
		return text, ""
	}
	answer, thinking = splitChannels(text)
	for _, tag := range slices.Concat(otherTags(answer), thinkingTags) {
		var unopened, blocks string
		answer, unopened = tag.cutUnopened(answer)
		answer, blocks = tag.cutBlocks(answer)
		thinking += unopened + blocks
	}
	if answer != text {
		answer = strings.TrimSpace(answer)
	}
	return answer, thinking
}

// cutUnopened cuts off thinking that has only a closing tag, as it does when the prompt's template ends with the other.
func (t thinkingTag) cutUnopened(text string) (answer, thinking string) {
	before, after, closed := strings.Cut(text, t.close)
	if !closed || strings.Contains(before, t.open) || isMention(before, after) {
		return text, ""
	}
	return after, before
}

var (
	midSentence  = regexp.MustCompile(`[\pL\d,:] +$`)
	endsQuoting  = regexp.MustCompile("^([\"'),.;:]|`($|[^`]))")
	sentenceGoes = regexp.MustCompile(`^[,:]? \p{Ll}`)
)

// isMention reports whether a tag between two texts is only quoted: in a sentence, in code or in a string of JSON.
func isMention(before, after string) bool {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	quotes := strings.Count(strings.NewReplacer(`\\`, "", `\"`, "").Replace(line), `"`)
	return quotes%2 == 1 || fencesIn(before)%2 == 1 ||
		line != "" && endsQuoting.MatchString(after) || midSentence.MatchString(line)
}

func fencesIn(text string) (fences int) {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), fence) && strings.Count(line, fence) == 1 {
			fences++
		}
	}
	return fences
}

// cutBlocks cuts out the thinking between tags. A block counts only if it starts a line, outside any code. One that is
// never closed must start the text, and takes all of it.
func (t thinkingTag) cutBlocks(text string) (answer, thinking string) {
	var kept, thought strings.Builder
	fences, startsLine := 0, true
	for {
		before, rest, opened := strings.Cut(text, t.open)
		if !opened {
			return kept.String() + text, thought.String()
		}
		kept.WriteString(before)
		fences += fencesIn(before)
		if written := strings.TrimRight(before, " \t"); written != "" {
			startsLine = strings.HasSuffix(written, "\n")
		}
		if !startsLine || fences%2 == 1 {
			kept.WriteString(t.open)
			text, startsLine = rest, false
			continue
		}
		inside, after, closed := strings.Cut(rest, t.close)
		inSentence := sentenceGoes.MatchString(rest) && (!closed || isMention(inside, after) && sentenceGoes.MatchString(after))
		if inSentence || !closed && strings.TrimSpace(kept.String()) != "" {
			return kept.String() + t.open + rest, thought.String()
		}
		thought.WriteString(inside)
		text = after
	}
}

// splitChannels reads the format of gpt-oss, which writes its thinking and its answer to two channels. Some servers
// drop the special tokens, and leave only the channels' names.
func splitChannels(text string) (answer, thinking string) {
	if thinking, answer, found := strings.Cut(text, "assistantfinal"); found && strings.HasPrefix(text, "analysis") {
		return answer, thinking
	}
	const message = "<|message|>"
	start := strings.TrimPrefix(strings.TrimSpace(text), "<|start|>assistant")
	opened := strings.HasPrefix(start, "<|channel|>") && strings.Contains(start, message)
	before, header, _ := strings.Cut(text, "<|channel|>final")
	_, answer, hasFinal := strings.Cut(header, message)
	if !opened && (!hasFinal || strings.Contains(before, "<|channel|>") || isMention(before, header)) {
		return text, ""
	}
	thinking = strings.TrimSuffix(before, "<|start|>assistant")
	if opened {
		_, thinking, _ = strings.Cut(thinking, message)
	}
	return withoutEnding(answer), withoutEnding(thinking)
}

func withoutEnding(channel string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(channel), "<|return|>"), "<|end|>")
}
