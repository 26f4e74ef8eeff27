package fitness

import (
	"context"
	"crypto/sha256"
	"encoding/binary"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// A PairKey names a pair by the digests of its warriors' codes.
type PairKey [2]int64

// A Cache keeps the first results of pairs under one set of rules, as [packResults] writes them.
// It may forget anything, so it has no errors.
type Cache interface {
	// Load gives the pairs of one of the first digests with one of the second.
	Load(ctx context.Context, firsts, seconds []int64) map[PairKey][]byte
	Store(ctx context.Context, results map[PairKey][]byte)
}

// A roundRobin is the pairs of a hill, played as far as they have been asked for. The order of a
// pair's starts depends on its two codes alone, so its results hold on any hill.
type roundRobin struct {
	Ranker
	opponents []Opponent
	weights   []float64
	// In a melee, a warrior plays alone against an opponent with its companions.
	warriors                        []sim.Warrior
	warriorDigests, opponentDigests []int64

	pairings []Pairing
	known    map[PairKey][]byte
	// counted and left are battles.
	counted, left int
	// spent counts the work of all results, played or known. A budget of 0 is none.
	spent, budget float64
}

func newRoundRobin(ctx context.Context, ranker Ranker, opponents []Opponent) *roundRobin {
	r := &roundRobin{Ranker: ranker, opponents: opponents}
	for _, opponent := range opponents {
		warrior := melee.Member(opponent.Warrior)
		r.weights, r.warriors = append(r.weights, opponent.Weight), append(r.warriors, warrior)
		r.warriorDigests = append(r.warriorDigests, digest(warrior))
		r.opponentDigests = append(r.opponentDigests, digest(opponent.Warrior))
	}
	oneWay := r.warriors[0] != opponents[0].Warrior
	r.pairings = make([]Pairing, 0, len(opponents)*(len(opponents)-1)/2)
	for a := range opponents {
		for b := range opponents {
			if a < b || a > b && oneWay {
				starts := r.Game.Starts(r.warriors[a], opponents[b].Warrior)
				r.pairings = append(r.pairings, Pairing{A: a, B: b, Matchup: Matchup{Starts: starts}, OneWay: oneWay})
				r.left += starts
			}
		}
	}
	if r.Cache != nil {
		r.known = r.Cache.Load(ctx, r.warriorDigests, r.opponentDigests)
	}
	return r
}

func digest(warrior sim.Warrior) int64 {
	sum := sha256.Sum256([]byte(warrior.Code()))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// sides gives a pair in the order in which it is played and kept, which is that of its digests.
func (r *roundRobin) sides(pair int) (a, b int, key PairKey) {
	p := &r.pairings[pair]
	a, b = p.A, p.B
	if !p.OneWay && r.warriorDigests[a] > r.warriorDigests[b] {
		a, b = b, a
	}
	return a, b, PairKey{r.warriorDigests[a], r.opponentDigests[b]}
}

// hash mixes a pair's digests.
func (k PairKey) hash() uint64 { return (uint64(k[0]) | 1) * (uint64(k[1]) | 1) }

// chance is a pair's own number from 0 up to 1. Added to a depth such as 0.3 before rounding
// down, it has three pairs in ten play a battle, and the same three on any hill.
func (r *roundRobin) chance(pair int) float64 {
	_, _, key := r.sides(pair)
	return float64(key.hash()>>44) / (1 << 20)
}

// A lack is what a pair must still play, after the results that are known of it.
type lack struct {
	pair  int
	known []sim.Result
	span
}

// play brings each pair to so many battles, from the cache as far as that goes.
func (r *roundRobin) play(ctx context.Context, battles func(pair int) int) error {
	const steps, mostKept = 32, 20_000_000 // a result takes about 3 bytes, of memory too
	var pending []int
	total := 0
	for i := range r.pairings {
		if p := &r.pairings[i]; min(battles(i), p.Starts) > p.Battles() {
			pending, total = append(pending, i), total+min(battles(i), p.Starts)-p.Battles()
		}
	}
	if total > mostKept {
		r.Cache = nil
	}
	var lacks []lack
	queued, before := 0, r.left
	for i, pair := range pending {
		if l := r.recall(pair, min(battles(pair), r.pairings[pair].Starts)); l.from < l.to {
			lacks, queued = append(lacks, l), queued+l.to-l.from
		}
		if queued == 0 || queued <= min(max(total/steps, r.shortestStep()), 1<<20) && i < len(pending)-1 {
			continue
		}
		if err := r.fill(ctx, lacks); err != nil {
			return err
		}
		lacks, queued = nil, 0
		if r.OnProgress != nil && r.budget > 0 {
			r.OnProgress(min(r.spent/r.budget, 1))
		} else if r.OnProgress != nil {
			r.OnProgress(float64(before-r.left) / float64(total))
		}
	}
	return ctx.Err()
}

// shortestStep is the battles that are worth waiting for at once: half a second of one core.
func (r *roundRobin) shortestStep() int {
	const fewest = 512
	return max(int(float64(r.counted)*float64(r.WorkPerSecond)/2/max(r.spent, 1)), fewest)
}

// recall counts a pair's known results up to so many battles, and gives what is lacking.
func (r *roundRobin) recall(pair, battles int) lack {
	a, b, key := r.sides(pair)
	known, _ := unpackResults(r.known[key]) // nil if they are damaged
	if counted := r.pairings[pair].Battles(); len(known) > counted {
		r.count(pair, known[counted:min(len(known), battles)])
	}
	const seats = 1 << 20
	seat := int(key.hash() >> 20 % seats)
	return lack{pair, known, span{r.warriors[a], r.opponents[b].Warrior, seat, r.pairings[pair].Battles(), battles}}
}

// fill plays what is lacking, counts it and keeps it.
func (r *roundRobin) fill(ctx context.Context, lacks []lack) error {
	spans, played := make([]span, len(lacks)), make([][]sim.Result, len(lacks))
	for i, l := range lacks {
		if spans[i] = l.span; r.Game.Series(l.a, l.b) != nil {
			spans[i].from = 0
		}
	}
	collect := func(i int, _ []int, results []sim.Result) { played[i] = append(played[i], results...) }
	if err := r.Judge.play(ctx, spans, collect); err != nil {
		return err
	}
	longer := map[PairKey][]byte{}
	for i, l := range lacks {
		results := played[i][l.from-spans[i].from:]
		r.count(l.pair, results)
		if _, _, key := r.sides(l.pair); r.Cache != nil && len(l.known) == l.from {
			if packed := packResults(append(l.known, results...)); len(l.known) == 0 || len(packed) > len(r.known[key]) {
				r.known[key], longer[key] = packed, packed
			}
		}
	}
	if r.Cache != nil {
		r.Cache.Store(ctx, longer)
	}
	return nil
}

func (r *roundRobin) count(pair int, results []sim.Result) {
	const setUpsPerSecond = 1_000_000 // a battle costs that much, however short it is
	p := &r.pairings[pair]
	work := p.Work
	if a, _, _ := r.sides(pair); a == p.A {
		p.Add(results)
	} else {
		reversed := p.Reversed()
		reversed.Add(results)
		p.Matchup = reversed.Reversed()
	}
	r.counted, r.left = r.counted+len(results), r.left-len(results)
	r.spent += float64(p.Work - work + int64(len(results))*(r.WorkPerSecond/setUpsPerSecond+1))
}
