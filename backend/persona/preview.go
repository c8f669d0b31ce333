package persona

import "io"

// ReadMembers reads a whole file as the members of a set, and says how its labels were read.
// With an error, it returns the members that came before it.
func ReadMembers(name string, r io.Reader, options Options) ([]Member, []LabelColumn, error) {
	labels := []LabelColumn{}
	options.OnLabels = func(read []LabelColumn) { labels = read }
	members, err := Gather(Read(name, r, options))
	names := make([]string, len(labels))
	for i, label := range labels {
		names[i] = label.Name
	}
	for i := range members {
		members[i].FileLabels = names
	}
	return members, labels, err
}

const previewed = 5

// Preview is what importing a file would give.
type Preview struct {
	Count  int            `json:"count" doc:"How many personas were read; with a problem, how many came before it"`
	First  []Persona      `json:"first" nullable:"false"`
	Facts  map[string]int `json:"facts" doc:"By label: how many personas have it"`
	Labels []LabelColumn  `json:"labels" nullable:"false" doc:"How each label was read"`
	// A file with a problem is still previewed, so that the user sees how far it was understood.
	Problem string `json:"problem,omitempty" doc:"Why the file cannot be imported"`
}

// PreviewFile reads a personas file, and keeps nothing but its first personas.
func PreviewFile(name string, r io.Reader, options Options) Preview {
	members, labels, err := ReadMembers(name, r, options)
	preview := Preview{Count: len(members), First: []Persona{}, Facts: map[string]int{}, Labels: labels}
	if err != nil {
		preview.Problem = err.Error()
	}
	for _, member := range members[:min(len(members), previewed)] {
		preview.First = append(preview.First, member.Persona)
	}
	for _, label := range labels {
		if label.Personas > 0 {
			preview.Facts[label.Name] = label.Personas
		}
	}
	return preview
}
