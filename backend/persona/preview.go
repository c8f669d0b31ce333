package persona

import "io"

const previewed = 5

// Preview is what importing a file would give.
type Preview struct {
	Count int            `json:"count" doc:"How many personas were read; with a problem, how many came before it"`
	First []Persona      `json:"first" nullable:"false"`
	Facts map[string]int `json:"facts" doc:"By known fact: how many personas have it"`
	// A file with a problem is previewed all the same, so that its reader sees how far it was understood.
	Problem string `json:"problem,omitempty" doc:"Why the file cannot be imported"`
}

// PreviewFile reads a personas file, and keeps nothing but its first personas.
func PreviewFile(name string, r io.Reader) Preview {
	members, err := Gather(Read(name, r))
	preview := Preview{Count: len(members), First: []Persona{}, Facts: map[string]int{}}
	if err != nil {
		preview.Problem = err.Error()
	}
	for i, member := range members {
		if i < previewed {
			preview.First = append(preview.First, member.Persona)
		}
		for j, value := range member.Known.Values() {
			if value != (*float64)(nil) && value != (*bool)(nil) {
				preview.Facts[FactNames[j]]++
			}
		}
	}
	return preview
}
