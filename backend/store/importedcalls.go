package store

import (
	"cmp"
	"context"
	"errors"
	"maps"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// journalPart is some calls of one thread, with the texts that they hold.
type journalPart struct {
	thread, personaText string
	calls               []callRow
	payers              []string
	long                references
}

func newJournalPart(thread, personaText string) journalPart {
	return journalPart{thread: thread, personaText: personaText, long: textsOf(personaText).references()}
}

func (j *journalPart) pack(call *model.Call, payer string) error {
	row, err := packCall(call, j.long)
	maps.Copy(j.long, row.brought)
	j.calls, j.payers = append(j.calls, row), append(j.payers, payer)
	return err
}

// add stores the calls that the thread lacks. Two installations that make the same
// fork get two replies under one key, and a run must never show the other's.
func (j *journalPart) add(t *tx) error {
	here, err := readJournal(context.Background(), t, j.thread, j.personaText)
	if errors.Is(err, errLacksText) {
		return fault.New(fault.Conflict,
			"the thread %s is already here with another persona; import into another data folder (TURNOUT_HOME)", j.thread)
	}
	if err != nil {
		return err
	}
	stored, held := here.calls, here.long.references()
	for i, row := range j.calls {
		known := stored[row.call.Key]
		if known == nil {
			stored[row.call.Key] = row.call
			maps.Copy(held, row.brought)
			err = errors.Join(err, row.add(t, j.thread, j.payers[i]))
		} else if !row.isCopyOf(known, held) {
			return fault.New(fault.Conflict,
				"call %s is already here with another reply, as when the same fork of %s was made in two places; "+
					"import into another data folder (TURNOUT_HOME)", row.call.Key, j.thread)
		}
	}
	return err
}

// isCopyOf also asks that the thread holds each text which the row would have brought, since later rows refer to them.
func (row callRow) isCopyOf(known *model.Call, held references) bool {
	for text := range row.brought {
		if held[text] == "" {
			return false
		}
	}
	return known.SentAt.Equal(row.call.SentAt) &&
		cmp.Or(known.Reply, &model.Reply{}).Text == cmp.Or(row.call.Reply, &model.Reply{}).Text
}
