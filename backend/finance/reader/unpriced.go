package reader

import "turnout/backend/finance"

func (d *document) addUnpriced(who person, kind string, i int) {
	d.profile.Incomes = append(d.profile.Incomes, finance.Income{Earner: earners[who], Kind: kind, Per: "year", Quote: d.quote(i, i)})
}

func (d *document) addUnpricedJobs(jobs jobs) {
	count := func(who person, kind string) (n int) {
		for _, in := range d.profile.Incomes {
			if in.Kind == kind && (in.Earner == earners[who] || in.Earner == "household" || who == household) {
				n++
			}
		}
		return n
	}
	for who := range person(len(earners)) {
		titleOnly := !d.at(jobs.wage[who]).is(employed) && jobs.own[who] < 0 && count(who, "self_employment") > 0
		if i := jobs.wage[who]; i >= 0 && count(who, "wages") == 0 && !titleOnly {
			d.addUnpriced(who, "wages", i)
		}
		if i := jobs.own[who]; i >= 0 && count(who, "self_employment") == 0 {
			d.addUnpriced(who, "self_employment", i)
		}
	}
}

// addUnpricedIncomes adds the benefits that are named with no amount, and
// leaves the total open where an unexplained amount may be pay.
func (d *document) addUnpricedIncomes(amounts []amount) {
	priced, partnerEarns := map[string]bool{}, false
	for _, in := range d.profile.Incomes {
		priced[in.Kind] = true
		partnerEarns = partnerEarns || in.Earner != "self"
	}
	for i := range d.tokens {
		t := d.at(i)
		if !partnerEarns && t.who == spouse && t.mood == 0 && (t.is(income) || t.is(earn) && t.kind == "") && d.clauseOf(i).tags&(jobless|negation) == 0 {
			d.addUnpriced(spouse, "other", i)
			partnerEarns = true
		}
		if !t.is(income) || t.used || t.mood != 0 || t.who == someoneElse || priced[t.kind] || t.kind == "" || t.is(employed|profit|revenue) {
			continue
		}
		near := d.near(i, 3, 0)
		if t.kind == "extra" && d.has(near, "plus", "+") && !d.holdsMoney(d.clauseOf(i).span) {
			d.addUnpriced(t.who, "wages", i)
		} else if t.kind != "extra" && (d.tagsIn(near)&(earn|withdraw) != 0 || d.has(near, "on", "plus", "live on", "lives on", "living on", "live off")) {
			d.addUnpriced(t.who, t.kind, i)
			priced[t.kind] = true
		}
	}
	for _, a := range amounts {
		if a.role == 0 && len(d.profile.Incomes) > 0 && (a.per != "" || a.value >= leastYearlyPay && a.words&(present|asset) == 0 && !d.at(a.cue).is(asset) || d.tagsIn(d.clauseOf(a.at).sentence)&(income|earn) != 0) {
			d.addUnpriced(household, "other", a.at)
			return
		}
	}
}
