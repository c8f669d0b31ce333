package library

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

const (
	// MaxFileBytes limits the size of a pipeline's file, including the documents that it carries.
	MaxFileBytes     = 8 << 20
	maxDocumentBytes = 1 << 20
	// maxSession is the length of an editing session. Within one, each save replaces the save before it.
	maxSession = 10 * time.Minute
)

// ErrChangedElsewhere is the error for a save that did not start from the file's latest version.
var ErrChangedElsewhere = fault.New(fault.Conflict,
	"the file was changed elsewhere since you opened it; look at that version, and choose which to keep")

// Edit is a file's next text.
type Edit struct {
	Text     string `json:"text"`
	Base     int64  `json:"base" doc:"The version that the edit started from"`
	Note     string `json:"note,omitempty" maxLength:"200" doc:"A note for the history. A save with a note is kept as a separate version, and is not merged with other saves"`
	SetAside string `json:"set_aside,omitempty" doc:"A text that lost to this one in a conflict. The history keeps it, and no run uses it"`
}

// Save stores an edit, even if the text has problems, so that no typing is lost.
func (l *Library) Save(ctx context.Context, path string, edit Edit) (File, error) {
	latest, err := l.latest(ctx, path)
	if err != nil {
		return File{}, err
	}
	return l.saveOver(ctx, latest, edit)
}

func (l *Library) saveOver(ctx context.Context, latest Version, edit Edit) (File, error) {
	if err := cmp.Or(checkText(latest.Path, edit.Text), checkText(latest.Path, edit.SetAside)); err != nil {
		return File{}, err
	}
	if edit.Base != latest.Number {
		return File{}, ErrChangedElsewhere
	}
	problems, err := l.DocumentProblems(ctx, latest.Path, edit.Text)
	if err != nil {
		return File{}, err
	}
	next := l.nextVersion(latest, edit)
	next.Broken = problems != nil && !next.Shipped
	next.Number, err = l.store.AddVersion(ctx, next, edit.Base)
	return l.fileOf(next), err
}

// nextVersion makes the version that an edit adds. An edit with a note gets an editing session to itself.
func (l *Library) nextVersion(latest Version, edit Edit) Version {
	now := time.Now().UTC().Truncate(time.Millisecond)
	shipped, isShipped := l.shippedText(latest.Path)
	next := Version{
		Path: latest.Path, SessionStart: latest.SessionStart, SavedAt: now, Note: edit.Note,
		Shipped: isShipped && shipped == edit.Text, Text: edit.Text, SetAside: edit.SetAside,
	}
	if edit.Note != "" || latest.Note != "" || now.Sub(latest.SessionStart) > maxSession {
		next.SessionStart = now
		if !now.After(latest.SessionStart) {
			// Two sessions must not start in the same millisecond, because their start is all that tells them apart.
			next.SessionStart = latest.SessionStart.Add(time.Millisecond)
		}
	}
	return next
}

func checkText(path, text string) error {
	limit := maxDocumentBytes
	if _, ok := pipelineName(path); ok {
		limit = MaxFileBytes
	}
	if len(text) > limit {
		return fault.New(fault.Invalid, "%s is over the limit of %d MB; shorten it", path, limit>>20)
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return fault.New(fault.Invalid, "%s is not plain text; save it as UTF-8 text, or paste its words", path)
	}
	return nil
}

// AddMistake adds an item to an agent's list of mistakes not to repeat, unless the list has it already.
func (l *Library) AddMistake(ctx context.Context, agent, mistake string) (File, error) {
	if !pipeline.IsFreeName(agent) {
		return File{}, fault.New(fault.Invalid, "%q cannot name an agent", agent)
	}
	mistake = strings.TrimSpace(mistake)
	if mistake == "" {
		return File{}, fault.New(fault.Invalid, "say what the agent must not repeat")
	}
	item := "- " + strings.ReplaceAll(mistake, "\n", "\n  ") + "\n"
	for { // try again if another window saves the list in between
		latest, err := l.latest(ctx, pipeline.MistakesFile(agent))
		if fault.CodeOf(err) == fault.NotFound {
			latest.Path = pipeline.MistakesFile(agent)
		} else if err != nil {
			return File{}, err
		}
		file := l.fileOf(latest)
		list := strings.TrimRight(file.Text, "\n") + "\n"
		if strings.Contains("\n"+list, "\n"+item) {
			return file, nil
		}
		edit := Edit{Text: strings.TrimLeft(list+item, "\n"), Base: latest.Number, Note: "Added a mistake"}
		file, err = l.saveOver(ctx, latest, edit)
		if !errors.Is(err, ErrChangedElsewhere) {
			return file, err
		}
	}
}
