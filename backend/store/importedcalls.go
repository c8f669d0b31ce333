package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// importedCalls is some calls of one thread, from a file. They are encoded before they reach the writer's
// goroutine, on the assumption that the database has no calls of that thread yet.
type importedCalls struct {
	thread, personaText string
	rows                []callRow
	payers              []string
	content             threadContent // after the last row
}

func newImportedCalls(thread, personaText string) *importedCalls {
	return &importedCalls{thread: thread, personaText: personaText, content: emptyThread(personaText)}
}

func (c *importedCalls) pack(call *model.Call, payer string) error {
	row, err := packCall(call, c.content)
	if err != nil {
		return err
	}
	c.rows, c.payers, c.content = append(c.rows, row), append(c.payers, payer), c.content.with(row)
	return nil
}

// importTx is one transaction of an import. It reads each thread once, however many of its runs it stores.
type importTx struct {
	*tx
	threads map[string]*importedThread
}

func newImportTx(t *tx) importTx { return importTx{t, map[string]*importedThread{}} }

// importedThread is what a thread holds, including the calls that the transaction has added so far.
type importedThread struct {
	personaText string
	calls       map[string]*model.Call
	content     threadContent
}

// thread returns a thread that calls or a run are to be added to. It refuses a second persona, because a thread's
// bodies are compressed with its persona's text, and no run of a thread with two personas could be read.
func (t importTx) thread(id, personaText string) (*importedThread, error) {
	if known := t.threads[id]; known != nil {
		if known.personaText != personaText {
			return nil, hasOtherPersona(id)
		}
		return known, nil
	}
	stored, err := personaOfRuns(context.Background(), t, id)
	if err != nil {
		return nil, err
	}
	if stored != nil && *stored != personaText {
		return nil, hasOtherPersona(id)
	}
	j, err := readJournal(context.Background(), t, id, personaText)
	if stored == nil && errors.Is(err, errLacksText) { // a killed experiment can leave calls without a run
		return nil, hasOtherPersona(id)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the calls that thread %s has here: %w", id, err)
	}
	t.threads[id] = &importedThread{personaText, j.calls, j.content()}
	return t.threads[id], nil
}

func hasOtherPersona(thread string) error {
	return fault.New(fault.Conflict, "the thread %s has another persona's text in a run that is already here, or earlier "+
		"in the file; export it again, or import into another data folder (TURNOUT_HOME)", thread)
}

// add stores the calls that the thread lacks, and returns the thread's content after that.
// It refuses a call whose key is stored with another reply. That happens when two installations
// make the same fork, and a run must never show a reply that it did not get.
func (c *importedCalls) add(t importTx) (threadContent, error) {
	here, err := t.thread(c.thread, c.personaText)
	if err != nil {
		return threadContent{}, err
	}
	for i, row := range c.rows {
		if stored := here.calls[row.call.Key]; stored != nil {
			if !isSameCall(stored, row.call) {
				return threadContent{}, fault.New(fault.Conflict,
					"call %s is already here with another reply, as when the same fork of %s was made in two places; "+
						"import into another data folder (TURNOUT_HOME)", row.call.Key, c.thread)
			}
			continue
		}
		if !here.content.precedes(row.body) {
			row, err = packCall(row.call, here.content)
			if err != nil {
				return threadContent{}, err
			}
		}
		if err := row.add(t.tx, c.thread, c.payers[i]); err != nil {
			return threadContent{}, err
		}
		here.calls[row.call.Key], here.content = row.call, here.content.with(row)
	}
	return here.content, nil
}

func isSameCall(a, b *model.Call) bool {
	sameMessage := func(a, b model.Message) bool { return slices.Equal(a.Parts, b.Parts) }
	return a.SentAt.Equal(b.SentAt) && slices.EqualFunc(a.Request.Messages, b.Request.Messages, sameMessage) &&
		cmp.Or(a.Reply, &model.Reply{}).Text == cmp.Or(b.Reply, &model.Reply{}).Text
}
