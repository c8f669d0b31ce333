package audit

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"strconv"
)

// mostSubjects is how many debts, and how many goals, are checked one by one.
const mostSubjects = 64

// indexSet holds indexes of the profile's debts, or of its goals.
type indexSet uint64

func (s indexSet) has(i int) bool { return s&(1<<i) != 0 }
func (s indexSet) size() int      { return bits.OnesCount64(uint64(s)) }

func (s indexSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint64(s); rest != 0 && yield(bits.TrailingZeros64(rest)); {
			rest &= rest - 1
		}
	}
}

// matcher finds which of the profile's debts, or goals, a part of the plan is about.
type matcher struct {
	kinds  []topic // 0 for a kind that no word names
	quotes []words
	open   indexSet // all but the debts with nothing owed
	// linksUnreliable is set once any link proves wrong, as when a model counts from 1.
	linksUnreliable bool
}

func (r *matcher) add(kind topic, quote string) {
	r.open |= 1 << len(r.kinds)
	r.kinds, r.quotes = append(r.kinds, kind), append(r.quotes, scan(quote))
}

func (r *matcher) where(test func(i int) bool) (found indexSet) {
	for i := range r.open.all() {
		if test(i) {
			found |= 1 << i
		}
	}
	return found
}

func (r *matcher) named(about topic) indexSet {
	return r.where(func(i int) bool { return r.kinds[i]&about != 0 })
}

func (r *matcher) unnamed() indexSet { return r.where(func(i int) bool { return r.kinds[i] == 0 }) }

// sharingWord finds the debts or goals whose quote shares a distinctive word with a name, such as "Camry" or
// "wedding".
func (r *matcher) sharingWord(name words) indexSet {
	return r.where(func(i int) bool {
		return slices.ContainsFunc(name, func(w word) bool {
			return w.isDistinctive() && r.quotes[i].has(w.text)
		})
	})
}

// checkLink reports a link that points at nothing, or at something other than what its name says.
func (r *matcher) checkLink(links *item, link *int, name words, place func() string) {
	if link == nil {
		return
	}
	i, named, sharing := *link, r.named(name.topics()), r.sharingWord(name)
	exists := i >= 0 && i < len(r.kinds)
	if named&sharing != 0 || named == 0 {
		named = cmp.Or(named&sharing, sharing)
	}
	if exists && (named == 0 || named.has(i) || sharing.has(i) || r.kinds[i] == 0 && sharing == 0) {
		return
	}
	found := Finding{Target: place(), Message: "This index points at nothing in the profile.", Stated: strconv.Itoa(i)}
	if exists {
		found.Message = "This index points at something else than the words beside it name."
	}
	if named.size() == 1 {
		found.Right = strconv.Itoa(bits.TrailingZeros64(uint64(named)))
	}
	links.warn(found)
	r.linksUnreliable = true
}

// find returns what a line or entry is about. It follows the link if links are reliable, and else goes by the name.
func (r *matcher) find(link *int, name words, about topic) indexSet {
	if link != nil && !r.linksUnreliable && *link >= 0 && *link < len(r.kinds) {
		return r.open & (1 << *link)
	}
	named, sharing := r.named(about), r.sharingWord(name)
	switch {
	case named&sharing != 0:
		return named & sharing
	case named != 0:
		return named | sharing&r.unnamed()
	}
	return sharing
}

// findDebts is find for debts. A name with no kind of debt may mean any of them. A kind that the profile does not
// have may mean any debt of unknown kind.
func (r *matcher) findDebts(link *int, name words) indexSet {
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

// findGoals is find for goals. It finds nothing for a goal that the plan itself added.
func (r *matcher) findGoals(link *int, name words) indexSet {
	kinds := name.topics() & goalKinds
	if found := r.find(link, name, kinds); found != 0 || kinds != 0 {
		return found
	}
	return r.unnamed()
}
