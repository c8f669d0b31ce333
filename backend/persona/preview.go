package persona

import (
	"io"
	"slices"
)

// ReadMembers reads a whole file as the members of a set, with their tags, and says how it was understood.
// With an error, it returns the members that came before it.
func ReadMembers(name string, r io.Reader, options Options) ([]Member, Reading, error) {
	var reading Reading
	options.OnRead = func(read Reading) { reading = read }
	members, err := gather(readFile(name, r, options, tagsRole))
	names := make([]string, len(reading.Labels))
	for i, label := range reading.Labels {
		names[i] = label.Name
	}
	hasTags := slices.ContainsFunc(reading.Columns, func(c Column) bool { return c.Use == string(tagsRole) })
	for i := range members {
		members[i].FileLabels, members[i].FileHasTags = names, hasTags
	}
	return members, reading, err
}

const previewed = 5

// Preview is what importing a file would give.
type Preview struct {
	Count int            `json:"count" doc:"How many personas were read; with a problem, how many came before it"`
	First []Persona      `json:"first" nullable:"false"`
	Facts map[string]int `json:"facts" doc:"By label: how many personas have it"`
	Reading
	// A file with a problem is still previewed, so that the user sees how far it was understood.
	Problem string `json:"problem,omitempty" doc:"Why the file cannot be imported"`
}

// PreviewFile reads a personas file, and keeps nothing but its first personas.
func PreviewFile(name string, r io.Reader, options Options) Preview {
	members, reading, err := ReadMembers(name, r, options)
	preview := Preview{Count: len(members), First: []Persona{}, Facts: map[string]int{}, Reading: reading}
	if err != nil {
		preview.Problem = err.Error()
	}
	for _, member := range members[:min(len(members), previewed)] {
		preview.First = append(preview.First, member.Persona)
	}
	for _, label := range reading.Labels {
		if label.Personas > 0 {
			preview.Facts[label.Name] = label.Personas
		}
	}
	return preview
}
