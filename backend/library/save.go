package library

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

const (
	// MaxFileBytes is the size of the largest file: a pipeline with the documents that it carries.
	MaxFileBytes     = 8 << 20
	maxDocumentBytes = 1 << 20
	// longestSitting is how long saves go on replacing each other before they begin a new version.
	longestSitting = 10 * time.Minute
)

// ErrOvertaken refuses a save that did not start from the file's latest version.
var ErrOvertaken = fault.New(fault.Conflict,
	"the file was changed elsewhere since you opened it; look at that version, and choose which to keep")

// Edit is a file's next text.
type Edit struct {
	Text string `json:"text"`
	Base int64  `json:"base" doc:"The version that the edit started from"`
	Note string `json:"note,omitempty" maxLength:"200" doc:"Makes it a version of its own, which replaces none and which none replaces"`
}

// Save stores an edit, however unfinished. Saves that follow each other closely leave one version.
func (l *Library) Save(ctx context.Context, path string, edit Edit) (File, error) {
	latest, err := l.latest(ctx, path)
	if err != nil {
		return File{}, err
	}
	return l.saveOver(ctx, latest, edit)
}

func (l *Library) saveOver(ctx context.Context, latest Version, edit Edit) (File, error) {
	if err := checkText(latest.Path, edit.Text); err != nil {
		return File{}, err
	}
	if edit.Base != latest.Number {
		return File{}, ErrOvertaken
	}
	problems, err := l.DocumentProblems(ctx, latest.Path, edit.Text)
	if err != nil {
		return File{}, err
	}
	next := l.follow(latest, edit)
	next.Draft = problems != nil && !next.Shipped
	next.Number, err = l.store.AddVersion(ctx, next, edit.Base)
	return l.fileOf(next), err
}

func (l *Library) follow(latest Version, edit Edit) Version {
	now := time.Now().UTC().Truncate(time.Millisecond)
	shipped, isShipped := l.shippedText(latest.Path)
	next := Version{
		Path: latest.Path, Sitting: latest.Sitting, SavedAt: now, Note: edit.Note,
		Shipped: isShipped && shipped == edit.Text, Text: edit.Text,
	}
	if edit.Note != "" || latest.Note != "" || now.Sub(latest.Sitting) > longestSitting {
		if next.Sitting = now; !now.After(latest.Sitting) { // a sitting is known by its start
			next.Sitting = latest.Sitting.Add(time.Millisecond)
		}
	}
	return next
}

func checkText(path, text string) error {
	most := maxDocumentBytes
	if _, ok := pipelineAt(path); ok {
		most = MaxFileBytes
	}
	if len(text) > most {
		return fault.New(fault.Invalid, "%s is over the limit of %d MB; shorten it", path, most>>20)
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return fault.New(fault.Invalid, "%s is not plain text; save it as UTF-8 text, or paste its words", path)
	}
	return nil
}

// AddMistake lists one more thing that an agent must not repeat.
func (l *Library) AddMistake(ctx context.Context, agent, mistake string) (File, error) {
	if !pipeline.IsFreeName(agent) {
		return File{}, fault.New(fault.Invalid, "%q cannot name an agent", agent)
	}
	if mistake = strings.TrimSpace(mistake); mistake == "" {
		return File{}, fault.New(fault.Invalid, "say what the agent must not repeat")
	}
	item := "- " + strings.ReplaceAll(mistake, "\n", "\n  ") + "\n"
	for {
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
		file, err = l.saveOver(ctx, latest, Edit{strings.TrimLeft(list+item, "\n"), latest.Number, "Added a mistake"})
		if !errors.Is(err, ErrOvertaken) {
			return file, err
		}
	}
}
