package fitness

import (
	"math/big"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/evolve/evolve/sim"
)

// A List is the order of a hill's battles, in which each opponent comes as often as it
// weighs in the objective. It is safe for concurrent use.
type List struct {
	game sim.Game
	hill *Hill
	// seats are those of the opponents that weigh anything, scattered, since neighbours on a
	// hill are often alike. Their shares are whole numbers, so that every machine deals alike.
	seats  []int
	shares []int64
	total  int64
	starts int // of a typical pair
	// block is how many rounds an opponent gets at a time: a short series, where any remembers.
	block   int
	orders  orders
	layouts *lru.Cache[Sample, *layout]
}

// shortSeries is the rounds after which a sample empties both warriors' memories. Any longer,
// and a sample would meet few opponents. Any shorter, and a switcher would have no time to learn.
const shortSeries = 10

// NewList orders the battles of a hill.
func NewList(game sim.Game, hill *Hill) *List {
	const finest, layoutsKept = 1 << 20, 64
	count, first := len(hill.Opponents), hill.Opponents[0].Warrior
	l := &List{game: game, hill: hill, starts: game.Starts(first, first), block: 1}
	l.layouts, _ = lru.New[Sample, *layout](layoutsKept) // fails only for a size below 1
	stride := max(count*618/1000, 1)
	for new(big.Int).GCD(nil, nil, big.NewInt(int64(stride)), big.NewInt(int64(count))).Int64() != 1 {
		stride++
	}
	heaviest := 0.0
	for seat := range count {
		heaviest = max(heaviest, hill.objectiveWeight(seat))
	}
	for i := range count {
		seat := i * stride % count
		if weight := hill.objectiveWeight(seat); weight > 0 {
			share := max(int64(weight/heaviest*finest), 1)
			l.seats, l.shares, l.total = append(l.seats, seat), append(l.shares, share), l.total+share
		}
		if game.Series(first, hill.Opponents[seat].Warrior) != nil {
			l.block = shortSeries
		}
	}
	return l
}

// A Sample is about Size battles of a list, from its First on. Its entries count from 0, in an
// order of which every run is even too.
type Sample struct {
	First, Size int
}

// Whole says that the sample is every start against every opponent.
func (s Sample) Whole() bool { return s.Size == EveryStart }

// Sample gives about so many battles from the first on, or all that there are.
func (l *List) Sample(first, battles int) Sample {
	if pass := len(l.seats) * l.block; battles >= pass {
		battles = (battles + pass/2) / pass * pass // so that opponents of one weight are met equally often
	}
	// Near the whole, a heavy opponent has no starts left, and a light one is cheap to finish.
	if battles >= len(l.seats)*l.starts {
		return Sample{Size: EveryStart}
	}
	return Sample{First: first, Size: max(battles, l.block)}
}

// Battles is the size of a sample, which for a whole one is only typical.
func (l *List) Battles(s Sample) int { return min(s.Size, len(l.seats)*l.starts) }

// A layout says which battle each entry of a sample is.
type layout struct {
	// hill has the opponents that the sample meets, weighed so that its rating is a fair
	// estimate for the whole hill.
	hill *Hill
	met  []meeting
	// entries is nil for a whole sample, which passes over all its opponents in each round.
	entries []battle
}

// A meeting is the rounds that a sample plays against one opponent.
type meeting struct {
	opponent                 sim.Warrior
	seat, firstRound, rounds int
}

// A battle is one round, counted from 0, of a meeting.
type battle struct{ meeting, round int32 }

func (y *layout) battle(entry int) battle {
	if y.entries == nil {
		return battle{int32(entry % len(y.met)), int32(entry / len(y.met))}
	}
	return y.entries[entry]
}

func (l *List) layout(s Sample) *layout {
	if known, ok := l.layouts.Get(s); ok {
		return known
	}
	y := new(layout)
	var opponents []Opponent
	// Blocks are dealt in proportion to the shares. What is left over of one opponent's goes to the next.
	const goldenStep = 0x9E3779B9
	blocks, left := int64(s.Size/l.block), int64(uint32(s.First)*goldenStep>>12)*l.total>>20
	for i, seat := range l.seats {
		opponent, m := l.hill.Opponents[seat], meeting{opponent: l.hill.Opponents[seat].Warrior, seat: seat}
		if !s.Whole() {
			due := blocks * l.shares[i]
			dealt := (left + due) / l.total
			if left = (left + due) % l.total; dealt == 0 {
				continue
			}
			m.firstRound = int(float64(s.First) * float64(l.shares[i]) / float64(l.total))
			m.rounds = min(int(dealt)*l.block, l.starts)
			luck := float64(dealt*l.total) / float64(due)
			opponent.Weight, opponent.RankWeight = opponent.Weight*luck, opponent.RankWeight*luck
		}
		y.met, opponents = append(y.met, m), append(opponents, opponent)
	}
	y.hill = NewHill(opponents, l.hill.Objective)
	if !s.Whole() {
		y.entries = interleave(y.met, l.block)
	}
	l.layouts.Add(s, y)
	return y
}

// interleave spaces each meeting's blocks evenly through the sample.
func interleave(met []meeting, block int) (entries []battle) {
	type placed struct {
		battle
		at int64
	}
	var blocks []placed
	for i, m := range met {
		count := int64((m.rounds + block - 1) / block)
		for b := range count {
			at := (b<<32 + int64(i)<<32/int64(len(met))) / count
			blocks = append(blocks, placed{battle{int32(i), int32(b) * int32(block)}, at})
		}
	}
	slices.SortStableFunc(blocks, func(a, b placed) int { return int(a.at - b.at) })
	for _, b := range blocks {
		for round := b.round; round < b.round+int32(block) && int(round) < met[b.meeting].rounds; round++ {
			entries = append(entries, battle{b.meeting, round})
		}
	}
	return entries
}

// size counts a warrior's entries. In koth the number of starts depends on the pair.
func (l *List) size(y *layout, warrior sim.Warrior) int {
	if y.entries != nil {
		return len(y.entries)
	}
	rounds := 0
	for _, opponent := range y.hill.Opponents {
		rounds = max(rounds, l.game.Starts(warrior, opponent.Warrior))
	}
	return rounds * len(y.met)
}

// match gives the shortest match that has a battle in it, and where that is. Unless the pair
// remembers earlier rounds, it is the battle alone. It reuses the memory of starts.
func (l *List) match(y *layout, warrior sim.Warrior, b battle, starts []int) (match Match, at int) {
	m, round := &y.met[b.meeting], int(b.round)
	match = Match{A: warrior, B: m.opponent, Starts: starts[:0]}
	from, to := round, round+1
	switch series := l.game.Series(match.A, match.B); {
	case series != nil && y.entries == nil:
		match.Starts = append(match.Starts, series...)
		return match, round % len(series)
	case series != nil:
		from = round / shortSeries * shortSeries
		to = min(from+shortSeries, m.rounds)
	}
	order := l.orders.of(l.game.Starts(match.A, match.B))
	for r := from; r < to; r++ {
		match.Starts = append(match.Starts, startOf(order, m.seat, m.firstRound+r))
	}
	return match, round - from
}

// seriesOf names the series that a battle is in, by its first battle.
func (y *layout) seriesOf(b battle) battle {
	if y.entries == nil {
		return battle{b.meeting, 0}
	}
	return battle{b.meeting, b.round / shortSeries * shortSeries}
}
