package store

import (
	"cmp"
	"context"
	"errors"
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

// add stores the calls that the thread lacks, and returns the thread's content after that.
// It refuses a call whose key is stored with another reply. That happens when two installations
// make the same fork, and a run must never show a reply that it did not get.
func (c *importedCalls) add(t *tx) (threadContent, error) {
	here, err := readJournal(context.Background(), t, c.thread, c.personaText)
	if errors.Is(err, errLacksText) {
		return threadContent{}, fault.New(fault.Conflict,
			"the thread %s is already here with another persona; import into another data folder (TURNOUT_HOME)", c.thread)
	}
	if err != nil {
		return threadContent{}, err
	}
	content := here.content()
	for i, row := range c.rows {
		if stored := here.calls[row.call.Key]; stored != nil {
			if !isSameCall(stored, row.call) {
				return threadContent{}, fault.New(fault.Conflict,
					"call %s is already here with another reply, as when the same fork of %s was made in two places; "+
						"import into another data folder (TURNOUT_HOME)", row.call.Key, c.thread)
			}
			continue
		}
		if !content.precedes(row.body) {
			row, err = packCall(row.call, content)
			if err != nil {
				return threadContent{}, err
			}
		}
		if err := row.add(t, c.thread, c.payers[i]); err != nil {
			return threadContent{}, err
		}
		here.calls[row.call.Key], content = row.call, content.with(row)
	}
	return content, nil
}

func isSameCall(a, b *model.Call) bool {
	sameMessage := func(a, b model.Message) bool { return slices.Equal(a.Parts, b.Parts) }
	return a.SentAt.Equal(b.SentAt) && slices.EqualFunc(a.Request.Messages, b.Request.Messages, sameMessage) &&
		cmp.Or(a.Reply, &model.Reply{}).Text == cmp.Or(b.Reply, &model.Reply{}).Text
}
