package persona

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"turnout/backend/fault"
)

// StarterSet names the set that comes with the app. It is always there, since deleting it restores it.
const StarterSet = "starter"

// MaxSetSize is the most personas that one set of the library holds.
const MaxSetSize = 100_000

const maxNameLength = 80

// ErrSetTooLarge refuses a set over MaxSetSize.
var ErrSetTooLarge = fault.New(fault.Invalid,
	"a set holds at most 100,000 personas; split them, or give their file to turnout compare --personas")

// Set is a named group of personas in the library.
type Set struct {
	Name     string `json:"name"`
	Note     string `json:"note" doc:"Where its personas come from"`
	Count    int    `json:"count"`
	Labelled int    `json:"labelled" doc:"How many have labels"`
	Fire     int    `json:"fire" doc:"How many are known to have a FIRE goal"`
	Gig      int    `json:"gig" doc:"How many are known to be gig workers, not counting those with a FIRE goal"`
}

// Member is a persona in a set.
type Member struct {
	Key int64  `json:"key" doc:"Stays the same when the persona is edited"`
	Set string `json:"set"`
	Persona
	Tags []string `json:"tags" nullable:"false"`
	// FileLabels names all the labels of the file that the member was just read from. If its set has the
	// persona already, these labels are replaced, so that a cell which was emptied empties the label.
	FileLabels []string `json:"-"`
	// FileHasTags says that the file has a column of tags, which are replaced likewise.
	FileHasTags bool `json:"-"`
}

// UpdatedBy returns the member as it is after the same persona was added to its set again.
func (m Member) UpdatedBy(newer Member) (updated Member, err error) {
	m.Labels = m.Labels.UpdatedBy(newer.Labels, newer.FileLabels)
	if newer.FileHasTags {
		m.Tags = nil
	}
	m.Tags, err = Tags(slices.Concat(m.Tags, newer.Tags))
	return m, err
}

// Additions counts what adding some personas did to a set.
type Additions struct {
	Added      int `json:"added" doc:"How many personas were added, not counting those that the set had already"`
	Relabelled int `json:"relabelled" doc:"How many personas the set had already, but with other labels or tags"`
}

// Selection picks members. Each field that is given narrows it.
type Selection struct {
	Set    string  `json:"set,omitempty" query:"set"`
	Tag    string  `json:"tag,omitempty" query:"tag"`
	Search string  `json:"search,omitempty" query:"search" doc:"An id, or the starts of words in the text"`
	Keys   []int64 `json:"keys,omitempty" query:"keys,explode"`
}

// Narrows reports whether the selection may leave out some members of its set.
func (s Selection) Narrows() bool { return s.Tag != "" || s.Search != "" || s.Keys != nil }

// Draft is a persona as someone types it.
type Draft struct {
	ID     string   `json:"id,omitempty" doc:"A hash of the text, if absent"`
	Text   string   `json:"text"`
	Labels Labels   `json:"labels,omitempty"`
	Tags   []string `json:"tags,omitempty"`
}

// Member checks a draft by the rules of a personas file, so that its set can be exported and read again.
func (d Draft) Member(fixed FixedLabels) (Member, error) {
	p, err := New(d.Text)
	if err != nil {
		return Member{}, err
	}
	var e entry
	if err := e.setID(trim(d.ID)); err != nil {
		return Member{}, invalid("id: %s %w", excerpt(d.ID), err)
	}
	if isMissing(p.Text) || isSheetError(p.Text) {
		return Member{}, invalid("text: %s stands for a missing value; write the text", excerpt(p.Text))
	}
	p.ID = cmp.Or(e.id, p.ID)
	p.Labels, err = fixed.Check(d.Labels)
	if err != nil {
		return Member{}, err
	}
	tags, err := Tags(d.Tags)
	return Member{Persona: p, Tags: tags}, err
}

// Name checks the name of a set or a tag, and trims it.
func Name(what, name string) (string, error) {
	name = trim(name)
	if strings.Trim(name, ".") == "" || utf8.RuneCountInString(name) > maxNameLength || !isText(name) ||
		strings.ContainsFunc(name, unicode.IsControl) {
		return "", fault.New(fault.Invalid, "%s is no name for a %s; use one line of 1 to %d characters",
			excerpt(name), what, maxNameLength)
	}
	return name, nil
}

// SetFromFile returns the name and the note of a set that is made from a file. The name is the file's, unless one was chosen.
func SetFromFile(chosen, path string) (name, note string) {
	file := filepath.Base(path)
	return cmp.Or(chosen, strings.TrimSuffix(file, filepath.Ext(file))), "Imported from " + file + "."
}

// AsMembers yields personas as members of no set, without tags.
func AsMembers(personas iter.Seq2[Persona, error]) iter.Seq2[Member, error] {
	return func(yield func(Member, error) bool) {
		for p, err := range personas {
			if !yield(Member{Persona: p, Tags: []string{}}, err) {
				return
			}
		}
	}
}

// OfMembers yields the personas of members.
func OfMembers(members iter.Seq2[Member, error]) iter.Seq2[Persona, error] {
	return func(yield func(Persona, error) bool) {
		for m, err := range members {
			if !yield(m.Persona, err) {
				return
			}
		}
	}
}

// Gather reads personas to their end, as the members of one set.
func Gather(personas iter.Seq2[Persona, error]) ([]Member, error) { return gather(AsMembers(personas)) }

func gather(read iter.Seq2[Member, error]) ([]Member, error) {
	var members []Member
	for m, err := range read {
		if err != nil {
			return members, err
		}
		if len(members) == MaxSetSize {
			return members, ErrSetTooLarge
		}
		members = append(members, m)
	}
	return members, nil
}
