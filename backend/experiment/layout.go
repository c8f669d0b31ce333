package experiment

import (
	"strconv"
	"strings"
	"time"

	"turnout/backend/fault"
)

// Size is how many personas, repeats and pipelines an experiment has.
type Size struct {
	Personas  int `json:"personas"`
	Repeats   int `json:"repeats"`
	Pipelines int `json:"pipelines"`
}

// Growth records that an experiment was extended. A reader must be able to tell that, since it may have been done
// because of what the results showed.
type Growth struct {
	At   time.Time `json:"at"`
	From Size      `json:"from" doc:"Its size before. The next growth, or else the experiment, has its size after"`
	Seen int       `json:"seen" doc:"How many runs had ended by then"`
}

// Size returns the experiment's present size.
func (d *Design) Size() Size { return Size{d.Personas, d.Repeats, len(d.Arms)} }

// SizeAfter returns the size that one of the experiment's growths led to.
func (d *Design) SizeAfter(growth int) Size {
	if growth+1 < len(d.Growth) {
		return d.Growth[growth+1].From
	}
	return d.Size()
}

// CheckGrowth refuses a history in which the experiment ever was empty, or shrank.
func (d *Design) CheckGrowth() error {
	for i, growth := range d.Growth {
		from := growth.From
		last := cell{from.Personas - 1, from.Repeats - 1, from.Pipelines - 1}
		if min(last.persona, last.repeat, last.arm) < 0 || !d.SizeAfter(i).has(last) {
			return fault.New(fault.Invalid, "it cannot have grown from %v to %v", from, d.SizeAfter(i))
		}
	}
	return nil
}

// cell says which persona, repeat and arm a run has. Each counts from 0.
type cell struct{ persona, repeat, arm int }

func (s Size) runs() int { return s.Personas * s.Repeats * s.Pipelines }

func (s Size) has(c cell) bool {
	return c.persona < s.Personas && c.repeat < s.Repeats && c.arm < s.Pipelines
}

// before counts the cells that come before one, in the order of personas, then repeats, then arms. That cell itself
// may lie outside the size.
func (s Size) before(c cell) int {
	switch {
	case c.persona >= s.Personas:
		return s.runs()
	case c.repeat >= s.Repeats:
		return (c.persona + 1) * s.Repeats * s.Pipelines
	}
	return (c.persona*s.Repeats+c.repeat)*s.Pipelines + min(c.arm, s.Pipelines)
}

// cellAt is the inverse of before.
func (s Size) cellAt(index int) cell {
	block := index / s.Pipelines
	return cell{block / s.Repeats, block % s.Repeats, index % s.Pipelines}
}

// stage is the runs that one growth added, or the first ones, which were added to nothing.
//
// A run's id holds its number, and a call's key holds the id of a run, so a number must never change. Each stage
// therefore numbers its runs after those of the earlier stages.
type stage struct{ from, to Size }

// stageOf returns the first stage after which the experiment was large enough, or else the last.
func (d *Design) stageOf(largeEnough func(Size) bool) stage {
	var from Size
	for _, growth := range d.Growth {
		if largeEnough(growth.From) {
			return stage{from, growth.From}
		}
		from = growth.From
	}
	return stage{from, d.Size()}
}

// number returns the number, from 0, of a cell that the stage added.
func (s stage) number(c cell) int { return s.from.runs() + s.to.before(c) - s.from.before(c) }

// cellOf is the inverse of number.
func (s stage) cellOf(number int) cell {
	added := number - s.from.runs()
	newArms := s.to.Pipelines - s.from.Pipelines
	inOldRepeats := s.from.Repeats * newArms
	forOldPersona := inOldRepeats + (s.to.Repeats-s.from.Repeats)*s.to.Pipelines
	if added >= s.from.Personas*forOldPersona { // every run of the earlier personas has a lower number
		return s.to.cellAt(number)
	}
	persona, rest := added/forOldPersona, added%forOldPersona
	if rest < inOldRepeats {
		return cell{persona, rest / newArms, s.from.Pipelines + rest%newArms}
	}
	rest -= inOldRepeats
	return cell{persona, s.from.Repeats + rest/s.to.Pipelines, rest % s.to.Pipelines}
}

// Place returns a run's index, where runs are ordered by persona, then by repeat, then by arm. It is negative for a
// run of another experiment. When the experiment grows, places change and ids do not.
func (d *Design) Place(runID string) int {
	number, _ := strconv.Atoi(strings.TrimPrefix(runID, d.ID+"-"))
	if number < 1 || number > d.Size().runs() {
		return number - 1
	}
	added := d.stageOf(func(s Size) bool { return number <= s.runs() })
	return d.Size().before(added.cellOf(number - 1))
}

// RunID returns the id of a run by its persona's position, its repeat and its arm, each counted from 0. It depends on
// nothing else, so a resume after a crash cannot make a run twice.
func (d *Design) RunID(position, repeat, arm int) string {
	c := cell{position, repeat, arm}
	return d.ID + "-" + strconv.Itoa(d.stageOf(func(s Size) bool { return s.has(c) }).number(c)+1)
}

func (d *Design) runID(block, arm int) string { return d.RunID(block/d.Repeats, block%d.Repeats, arm) }
