package orchestrator

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"turnout/backend/model"
)

var newKeys = flag.Bool("keys", false, "write testdata/keys.txt anew")

// keyReader is a journal that has no calls, and notes the key that is sought.
type keyReader struct{ key string }

func (k *keyReader) Find(key string) (*model.Call, bool) {
	k.key = key
	return nil, false
}

func (*keyReader) Record(context.Context, *model.Call) error { return nil }

// A call's key is a hash of its request, which includes the sentences in wording.go and the validator's messages.
// A resumed run finds its finished calls by key, so the keys may change only together with the program's version.
func TestTheJournalsKeysChangeOnlyOnPurpose(t *testing.T) {
	const approval = "  - {name: draft, agent: writer}\n  - {name: sign_off, approval: Right?}\n"
	s := scripted(everyReply)
	in := s.input()
	in.Answers = map[string]ApprovalAnswer{"sign_off": {Decision: SendBack, Comment: "Shorter"}}
	closed, closeGate := context.WithCancel(t.Context())
	closeGate()

	var keys strings.Builder
	for _, span := range Walk(t.Context(), load(t, everyKind+approval), in).Spans {
		if span.Kind != CallSpan {
			continue
		}
		journal := &keyReader{}
		caller := model.Caller{Thread: "thread", Journal: journal, Gate: closed}
		// The closed Gate stops it before it sends anything.
		_, _ = caller.Call(t.Context(), span.ID, s.requests[span.ID], 0)
		fmt.Fprintln(&keys, journal.key, span.ID, span.Purpose)
	}
	const path = "testdata/keys.txt"
	if *newKeys {
		equal(t, os.WriteFile(path, []byte(keys.String()), 0o644), nil)
	}
	kept, err := os.ReadFile(path)
	if err != nil || strings.ReplaceAll(string(kept), "\r", "") != keys.String() {
		t.Errorf("the keys differ from %s (%v). If this version is not released yet, rewrite them with -keys; "+
			"if it is, raise the version first.\n%s", path, err, &keys)
	}
}
