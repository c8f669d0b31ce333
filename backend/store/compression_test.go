package store

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/model"
	_ "turnout/backend/seeded"
)

func TestTheDictionariesThatStoredBodiesPointIntoAreUnchanged(t *testing.T) {
	for want, dictionary := range map[string][]byte{
		"d46395b5b53cb779d15e353de4a3dd3a897edfb1082cca4efce7e57a1f9571a7": s2Dictionary,
		"94991ee4a0b6368c02c94327c054a3df230df1404aa68442437c8443ec2a510a": []byte(callKeys),
		"f591c9bbbaf6408affb66f902180e85d1e7f82c8099fa9eb4131fb32de9f1634": []byte(recordKeys),
	} {
		if hash := fmt.Sprintf("%x", sha256.Sum256(dictionary)); hash != want {
			t.Errorf("the hash %s is now %s; a new dictionary needs a new format", want, hash)
		}
	}
}

// Each file holds the body of the same call, as one of the formats stores it.
func TestAStoredBodyOfEachFormatIsRead(t *testing.T) {
	for _, file := range []string{"call.s2", "call.zstd", "call.history"} {
		body, err := os.ReadFile("testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		reader := newBodyReader("A nurse")
		var stored storedCall
		if _, _, err := reader.read(body, &stored); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		reply := stored.Reply.Text
		if err := reader.texts.resolve(&reply); err != nil || stored.Request.Model != "openai/bench" ||
			!strings.HasPrefix(reply, `{"facts":[{"quote":"31F"`) || !strings.HasSuffix(reply, `"place":null}`) {
			t.Errorf("%s holds %+v with the reply %q (%v)", file, stored.Request, reply, err)
		}
		body[len(body)/2] ^= 4
		if _, _, err := reader.read(body, &stored); err == nil {
			t.Errorf("%s was read although it is damaged", file)
		}
	}
}

func compressBytes(content []byte, base *history) ([]byte, error) {
	return compress(func(w *bufio.Writer) { _, _ = w.Write(content) }, callKeys, base)
}

func TestABodyComesBackWholeOrIsCalledDamaged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		chunk := rapid.Custom(func(t *rapid.T) []byte {
			return bytes.Repeat(rapid.SliceOfN(rapid.Byte(), 1, 200).Draw(t, "bytes"), rapid.IntRange(1, 200).Draw(t, "times"))
		})
		earlier := rapid.SliceOfN(chunk, 1, 6).Draw(t, "earlier")
		base := newHistory("A nurse")
		for _, content := range earlier {
			base = base.withCall("key", content, pieces{value: content})
		}
		content := slices.Concat(rapid.SampledFrom(earlier).Draw(t, "repeated"), chunk.Draw(t, "new"))
		body, err := compressBytes(content, base)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := decompress(body, callKeys, base); err != nil || !bytes.Equal(got, content) {
			t.Fatalf("got %q, %v", got, err)
		}
		body[rapid.IntRange(0, len(body)-1).Draw(t, "damaged")] ^= 4
		if got, err := decompress(body, callKeys, base); err == nil && !bytes.Equal(got, content) {
			t.Fatalf("a damaged body reads as %q", got)
		}
	})
}

func callWith(key, prompt, reply string) *model.Call {
	request := &model.Request{System: "Be brief.", Messages: []model.Message{{Role: model.FromUser, Parts: []string{prompt}}}}
	return &model.Call{Key: key, Request: request, Reply: &model.Reply{Text: reply}}
}

func TestATextThatRewordsAnEarlierOneTakesLittleRoom(t *testing.T) {
	var reply string
	for i := range 100 {
		reply += fmt.Sprintf("%x ", sha256.Sum256([]byte{byte(i)}))
	}
	thread := emptyThread("")
	first, firstErr := packCall(callWith("a", "Write.", reply), thread)
	second, secondErr := packCall(callWith("b", "A brief of it: "+reply[500:4000], "Fine."), thread.with(first))
	if firstErr != nil || secondErr != nil || len(first.body) < 3000 || len(second.body) > 200 {
		t.Errorf("the calls take %d and %d bytes (%v, %v)", len(first.body), len(second.body), firstErr, secondErr)
	}
}

// Parallel steps, forks and imports all add calls that follow any earlier state of the thread, and
// two calls may differ only in their keys. The order of the rows must not matter either.
func TestAThreadIsReadWhateverEachCallWasCompressedWith(t *testing.T) {
	s := mustOpen(t, t.TempDir())
	defer s.Close()
	threads := 0
	rapid.Check(t, func(t *rapid.T) {
		threads++
		thread, persona := fmt.Sprint(threads), strings.Repeat("A nurse. ", 10)
		text := rapid.SampledFrom([]string{"", "short", persona, strings.Repeat("A plan. ", 9), strings.Repeat("Long. ", 9000)})
		states := []threadContent{emptyThread(persona)}
		var rows []callRow
		for i := range rapid.IntRange(1, 8).Draw(t, "calls") {
			state := states[rapid.IntRange(0, len(states)-1).Draw(t, "state")]
			row, err := packCall(callWith(fmt.Sprint(i), text.Draw(t, "prompt"), text.Draw(t, "reply")), state)
			if err != nil {
				t.Fatal(err)
			}
			rows, states = append(rows, row), append(states, state.with(row))
		}
		shuffled := rapid.Permutation(rows).Draw(t, "order")
		err := s.writer.commit(func(tx *tx) (err error) {
			for _, row := range shuffled {
				err = errors.Join(err, row.add(tx, thread, "payer"))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		j, err := readJournal(t.Context(), s, thread, persona)
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			if got := j.calls[row.call.Key]; !reflect.DeepEqual(got, row.call) {
				t.Fatalf("call %s came back as %+v", row.call.Key, got)
			}
		}
		if _, err := readJournal(t.Context(), s, thread, "Someone else"); !errors.Is(err, errLacksText) {
			t.Fatalf("with another persona: %v", err)
		}
	})
}
