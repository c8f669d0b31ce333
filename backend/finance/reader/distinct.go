package reader

import "slices"

// mostParts limits how many amounts are compared with each other.
const mostParts = 40

// distinct returns the amounts of one role so that each fact is counted once. It drops repeats, a total whose parts
// are all listed, and the parts of any other total. If two amounts might be the same fact, the result is marked as
// unknown, so that they are never added up.
func (d *document) distinct(all []amount) (kept []amount) {
	if len(all) > mostParts {
		all[0].vague = true
		return all[:1]
	}
	var once []amount
	for _, a := range all {
		i := slices.IndexFunc(once, func(b amount) bool { return isClose(a.size(), b.size()) && !d.areSeparate(b, a) })
		if i < 0 {
			once = append(once, a)
		} else if a.role == debt && a.name != "" || a.per == "year" {
			once[i] = a
		}
	}
	for i, total := range once {
		if others := slices.Delete(slices.Clone(once), i, i+1); d.isSumOf(total, others) {
			once = others
			for j := range once {
				if once[j].name == "" && total.role == debt {
					once[j].kind = total.kind
				}
			}
			break
		}
	}
	for _, a := range once {
		if slices.ContainsFunc(once, func(total amount) bool { return d.covers(total, a) }) {
			continue
		}
		i := slices.IndexFunc(kept, func(b amount) bool { return !d.areSeparate(b, a) })
		switch {
		case i < 0:
			kept = append(kept, a)
		case kept[i].name == a.name || kept[i].name == "":
			kept[i].vague = true
		}
		// Only the amount that may include the other is doubtful.
		if i >= 0 && kept[i].name != a.name {
			a.vague = a.vague || !kept[i].vague
			kept = append(kept, a)
		}
	}
	return kept
}

// isSumOf reports whether the amounts that could be a total's parts add up to it.
func (d *document) isSumOf(total amount, others []amount) bool {
	parts := slices.DeleteFunc(slices.Clone(others), func(a amount) bool {
		isLine := total.role != expense && d.areListed(total.at, a.at) && (total.name == "" || total.name == a.name)
		return !isLine && (a.at > total.at && d.areSeparate(total, a) || a.at < total.at && d.areSeparate(a, total))
	})
	return len(parts) > 1 && isClose(sumOf(parts), total.size())
}

// covers reports whether the text says that one amount is a part of another.
func (d *document) covers(total, part amount) bool {
	isOwn := total.who == part.who && (total.role != income || d.sameSentence(total.at, part.at))
	isTotal := total.says(combined) && (total.name == "" || total.name == part.kind) &&
		(isOwn || total.who == household) && !part.says(another)
	return !total.vague && part.size() < total.size() && (isTotal || d.explains(part, total))
}

// explains reports whether an amount is in the brackets after another, or follows its colon or "of which".
func (d *document) explains(later, first amount) bool {
	isOthers := later.who != first.who && first.who != household
	if later.at <= first.at || !d.sameSentence(later.at, first.at) || later.says(another) || isOthers {
		return false
	}
	open := false
	for i := first.at; i < later.at; i++ {
		t := d.at(i)
		opens := t.word == "(" && !d.at(i+1).is(joiner) || t.oneOf(":", "-") && t.clause == d.at(first.at).clause
		open = (open || opens || t.is(portion)) && t.word != ")"
	}
	return open || later.says(portion)
}

// areSeparate reports whether the text clearly speaks of two different things. a must come first.
func (d *document) areSeparate(a, b amount) bool {
	switch {
	case d.covers(a, b) || d.covers(b, a) || d.explains(b, a):
		return false
	case a.who != b.who && a.who != household && b.who != household, b.says(another),
		a.name != b.name && a.name != "" && b.name != "":
		return true
	case !d.sameSentence(a.at, b.at):
		return d.areListed(a.at, b.at) && a.role != income
	}
	isJoined := d.has(span{a.at, b.at}, "and", "plus", "+", "&") && d.at(a.noun).word != "debt"
	mayHold := a.role == income || a.name == "" && a.size() >= b.size()
	return !d.has(d.near(b.at, 3, 0), "or", "so", "which", "that") && (isJoined || !mayHold)
}

// areListed reports whether two tokens are in lines of the same list.
func (d *document) areListed(i, j int) bool {
	a, b := d.clauseOf(i), d.clauseOf(j)
	return a.listed && b.listed && a.heading == b.heading && max(j-i, i-j) < longestSentence
}
