package audit

import (
	"iter"
	"math/bits"
	"slices"
	"strconv"
)

// mostSubjects is how many debts, and how many goals, are checked one by one.
const mostSubjects = 64

// set holds indexes of the profile's debts, or of its goals.
type set uint64

func (s set) has(i int) bool { return s&(1<<i) != 0 }
func (s set) size() int      { return bits.OnesCount64(uint64(s)) }

func (s set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint64(s); rest != 0 && yield(bits.TrailingZeros64(rest)); {
			rest &= rest - 1
		}
	}
}

// roster finds which of the profile's debts, or goals, a part of the plan is about.
type roster struct {
	kinds  []topic // 0 for a kind that no word names
	quotes []words
	open   set // all but the debts with nothing owed
	// doubted is set once one link is shown wrong, as when a model counts from 1.
	doubted bool
}

func (r *roster) add(kind topic, quote string) {
	r.open |= 1 << len(r.kinds)
	r.kinds, r.quotes = append(r.kinds, kind), append(r.quotes, scan(quote))
}

func (r *roster) where(test func(i int) bool) (found set) {
	for i := range r.open.all() {
		if test(i) {
			found |= 1 << i
		}
	}
	return found
}

func (r *roster) named(about topic) set {
	return r.where(func(i int) bool { return r.kinds[i]&about != 0 })
}

func (r *roster) unnamed() set { return r.where(func(i int) bool { return r.kinds[i] == 0 }) }

// echoed finds those whose quote shares a telling word with a name, such as "Camry" or "wedding".
func (r *roster) echoed(name words) set {
	return r.where(func(i int) bool {
		return slices.ContainsFunc(name, func(w word) bool {
			return len(w.text) > 3 && w.topic == 0 && r.quotes[i].has(w.text) &&
				!w.oneOf("want", "your", "with", "that", "this", "year", "years", "month", "months", "like", "have", "credit")
		})
	})
}

// vet reports a link that points at nothing, or at something else than its words name.
func (r *roster) vet(links *item, link *int, name words, place func() string) {
	if link == nil {
		return
	}
	i, named := *link, r.named(name.topics())
	exists := i >= 0 && i < len(r.kinds)
	if exists && (named == 0 || named.has(i) || r.kinds[i] == 0 || r.echoed(name).has(i)) {
		return
	}
	found := Finding{Target: place(), Message: "This index points at nothing in the profile.", Stated: strconv.Itoa(i)}
	if exists {
		found.Message = "This index points at something else than the words beside it name."
	}
	if named.size() == 1 {
		found.Right = strconv.Itoa(bits.TrailingZeros64(uint64(named)))
	}
	links.blemish(found)
	r.doubted = true
}

// find goes by a link that can be trusted, else by the name's words.
func (r *roster) find(link *int, name words, about topic) set {
	if link != nil && !r.doubted && *link >= 0 && *link < len(r.kinds) {
		return r.open & (1 << *link)
	}
	named, echoed := r.named(about), r.echoed(name)
	switch {
	case named&echoed != 0:
		return named & echoed
	case named != 0:
		return named | echoed&r.unnamed()
	}
	return echoed
}

// findDebts takes a name with no kind for any debt, and a kind that the profile lacks for one of no known kind.
func (r *roster) findDebts(link *int, name words) set {
	kinds := name.topics() & debtKinds
	found := r.find(link, name, kinds)
	switch {
	case found != 0:
		return found
	case kinds == 0:
		return r.open
	}
	return r.unnamed()
}

// findGoals finds none for a goal that the plan adds of its own accord.
func (r *roster) findGoals(link *int, name words) set {
	kinds := name.topics() & goalKinds
	if found := r.find(link, name, kinds); found != 0 || kinds != 0 {
		return found
	}
	return r.unnamed()
}
