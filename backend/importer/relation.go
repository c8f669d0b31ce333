package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/export"
	"turnout/backend/fault"
	"turnout/backend/persona"
	"turnout/backend/run"
)

// Relation says how a run in a file compares with the stored run of the same id.
type Relation int

// Two copies of a run can differ only if one of them was later resumed, answered or retried.
const (
	Same   Relation = iota
	Ahead           // the file's copy has got further
	Behind          // the stored copy has got at least as far
)

// Relate compares a run in a file with the stored run of its id. It refuses a different run under the same id.
func Relate(r *export.Run, stored *run.Run) (Relation, error) {
	ours := *stored
	ours.Imported = true
	// An export may leave labels out, so a label that only one side has is no difference.
	theirs := r.Run
	ours.Persona.Labels = sharedLabels(stored.Persona.Labels, r.Persona.Labels)
	theirs.Persona.Labels = sharedLabels(r.Persona.Labels, stored.Persona.Labels)
	if same, err := sameJSON(&theirs, &ours); same || err != nil {
		return Same, err
	}
	// Copies of which only one was rescored are the same run. The stored one stays, since it can be rescored here.
	if len(theirs.EarlierScores)+len(ours.EarlierScores) > 0 {
		if same, err := sameJSON(withoutAudit(theirs), withoutAudit(ours)); same || err != nil {
			return Behind, err
		}
	}
	order := slices.Compare(progress(&r.Run), progress(stored))
	isSameRun := r.Pin == stored.Pin && r.Thread == stored.Thread && r.CreatedAt.Equal(stored.CreatedAt) &&
		reflect.DeepEqual(theirs.Persona, ours.Persona)
	switch {
	case !isSameRun || order == 0 && hasEnded(stored):
		return Same, fault.New(fault.Conflict, "run %s differs from the run of that id which is already here; "+
			"delete that one first, or import into another data folder (TURNOUT_HOME)", r.ID)
	case order > 0:
		return Ahead, nil
	}
	return Behind, nil
}

func withoutAudit(r run.Run) *run.Run {
	r.Audit, r.AuditScore, r.AuditVersion, r.EarlierScores = nil, nil, 0, nil
	return &r
}

// sharedLabels returns those of the labels that the other side lists too.
func sharedLabels(labels, other persona.Labels) persona.Labels {
	return labels.Only(func(name string) bool {
		_, listed := other[name]
		return listed
	})
}

func hasEnded(r *run.Run) bool { return r.Status == run.Succeeded || r.Status == run.Failed }

// progress returns numbers that sort two copies of a run by how far they have got.
func progress(r *run.Run) []int {
	if hasEnded(r) {
		if r.Reading != nil {
			return []int{r.Retried, 2}
		}
		return []int{r.Retried, 1}
	}
	return []int{r.Retried, 0, len(r.Answers), r.Usage.Calls, len(r.Outputs)}
}

// sameJSON ignores the order of keys and the spelling of numbers, which a tool may have changed.
func sameJSON(a, b any) (bool, error) {
	var textA, textB bytes.Buffer
	if err := errors.Join(codec.Write(&textA, a), codec.Write(&textB, b)); err != nil {
		return false, err
	}
	if bytes.Equal(textA.Bytes(), textB.Bytes()) {
		return true, nil
	}
	var valueA, valueB any
	err := errors.Join(json.Unmarshal(textA.Bytes(), &valueA), json.Unmarshal(textB.Bytes(), &valueB))
	return reflect.DeepEqual(valueA, valueB), err
}
