package sim

// An Award is the end of a melee whose rules score it by the number of survivors, in place
// of 3 points for a win and 1 for a tie. It travels in the Margin of a [Result], above
// [MaxMargin], so that Outcome and Margin still say all that a score needs.
type Award struct {
	// Players is at most 63. Survivors counts those left at the end, and is 0 if the warrior is not among them.
	Players, Survivors int
	// SoleOnly gives a point to a sole survivor. Otherwise each of S survivors of W gets (W*W-1)/S.
	SoleOnly bool
}

// An Awarder is a [Game] whose melees may end in an [Award].
type Awarder interface {
	// BestAward is that of a sole survivor, if the rules give awards.
	BestAward() (Award, bool)
}

const awardFieldBits = 6

// Margin packs the award: SoleOnly, Players and Survivors, from the highest bit down.
func (a Award) Margin() int16 {
	bits := a.Players<<awardFieldBits | a.Survivors
	if a.SoleOnly {
		bits |= 1 << (2 * awardFieldBits)
	}
	return int16(MaxMargin + 1 + bits)
}

// Award unpacks the result's award, if it has a possible one.
func (r Result) Award() (Award, bool) {
	if r.Margin <= MaxMargin {
		return Award{}, false
	}
	const mask = 1<<awardFieldBits - 1
	bits := int(r.Margin) - MaxMargin - 1
	award := Award{Players: bits >> awardFieldBits & mask, Survivors: bits & mask, SoleOnly: bits>>(2*awardFieldBits) != 0}
	return award, award.Players >= max(2, award.Survivors) && award.Margin() == r.Margin
}

// WinPoints are what a sole survivor earns.
func (a Award) WinPoints() int {
	if a.SoleOnly {
		return 1
	}
	return a.Players*a.Players - 1
}

// Points are what the warrior earns, rounded down as pMARS does.
func (a Award) Points() int {
	if a.Survivors == 0 {
		return 0
	}
	return a.WinPoints() / a.Survivors
}

// Grade is the share of a win that a search should see, from 0 to [MaxMargin]. Where only a sole
// survivor scores, most battles earn nothing, so being one of few survivors breaks those ties.
func (a Award) Grade() int {
	if a.SoleOnly && a.Survivors > 1 {
		const tieBreak = MaxMargin / 25
		return tieBreak / a.Survivors
	}
	return MaxMargin * a.Points() / a.WinPoints()
}
