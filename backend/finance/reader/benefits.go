package reader

func (d *document) readBenefits() {
	p := &d.profile
	for i := range d.tokens {
		t := d.at(i)
		if t.who == someoneElse || t.mood&former != 0 || t.mood&(wished|asked) != 0 && !d.at(i-1).is(owner) {
			continue
		}
		offered := t.mood&negated == 0 && !d.denies(i)
		switch t.kind {
		case "hsa":
			if offered {
				state(d, &p.HSAEligible, "hsa_eligible", true, i)
			}
		case "workplace":
			speaksOfEmployer := d.clauseOf(i).tags&employed != 0 || d.has(d.clauseOf(i).span, "offer", "offers", "offered", "work")
			if (offered || speaksOfEmployer) && p.Employee != nil && !d.at(i-1).oneOf("old", "solo") {
				state(d, &p.WorkplacePlan, "workplace_plan", offered, i)
			}
		case "match":
			d.readMatch(i, offered)
		}
	}
}

func (d *document) readMatch(i int, offered bool) {
	p, c := &d.profile, d.clauseOf(i)
	if !offered {
		if !d.has(c.span, "full", "getting", "enough", "get") {
			state(d, &p.EmployerMatch, "employer_match", false, i)
		}
		return
	}
	var shares []float64
	for j := max(c.from, i-2); j < c.to; j++ {
		if t := d.at(j); t.unit == percent {
			shares = append(shares, t.value)
		} else if t.word == "half" || t.value == 50 && d.at(j+1).word == "cents" {
			shares = append(shares, 50)
		}
	}
	if len(shares) == 0 && d.tagsIn(c.sentence)&(nestEgg|employed) == 0 && !d.has(c.span, "company", "full", "work") {
		return
	}
	state(d, &p.EmployerMatch, "employer_match", true, i)
	if len(shares) == 1 {
		shares = []float64{100, shares[0]}
	}
	tiered := d.has(span{c.from, c.sentence.to}, "next")
	if len(shares) == 2 && !tiered && max(shares[0], shares[1]) >= 25 && min(shares[0], shares[1]) < 25 {
		state(d, &p.MatchPercent, "match_percent", max(shares[0], shares[1]), i)
		state(d, &p.MatchLimitPercent, "match_limit_percent", min(shares[0], shares[1]), i)
	}
}
