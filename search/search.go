package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
)

// A Search is a plain island model, for a program that plays the battles itself. All
// its warriors are judged on one sample of every opponent, so it is far slower than an
// [Evolution]. It is not safe for concurrent use. A generation takes five calls:
//
//	entries := s.Ask()         // breed children
//	entries = s.Tell(verdicts) // repeat while it returns any
//	requests := s.Doubts()     // which cards are now too shallow?
//	s.Settle(cards)
//	generation := s.Close()    // migrate, rank, and report
type Search struct {
	plan      Plan
	operators []genome.Operator
	records   operatorRecords

	next    int
	serials int64
	depth   depth
	islands [][]*Individual // each fittest first
	archive [fitness.Niches]*Individual
	hall    []*Individual

	children []*Individual // between Ask and Tell
	doubted  []*Individual // between Doubts and Settle
	outdated bool
	report   Generation
}

// A depth is the sample on which warriors are judged, and the battles spent so far.
type depth struct {
	Sample  int
	Battles int64
}

// New starts a search, before its generation 0. It replaces each setting that
// [Plan.Check] refuses by the nearest that works. Without a codec it breeds nothing.
//
// Deprecated: use [Begin], which reports a bad plan as an error, or package evolve.
func New(plan Plan) *Search {
	plan.Islands = min(max(plan.Islands, 1), MaxPopulation)
	plan.Population = min(max(plan.Population, plan.Islands), MaxPopulation)
	plan.Children = min(cmp.Or(max(plan.Children, 0), 16*plan.Population), MaxPopulation)
	plan.Founders = min(plan.Founders, MaxPopulation/plan.Islands)
	plan.HallOfFame, plan.Elitism = max(plan.HallOfFame, 1), max(plan.Elitism, 0)
	s := &Search{
		plan: plan, records: operatorRecords{}, depth: depth{Sample: max(plan.Sample, 1)},
		islands: make([][]*Individual, plan.Islands),
	}
	if plan.Codec != nil {
		s.operators = plan.Codec.Operators()
	}
	return s
}

// Next is the number of the generation that [Search.Ask] will breed.
func (s *Search) Next() int { return s.next }

// Hall lists the hall of fame, champion first. It is empty before generation 0.
func (s *Search) Hall() []*Individual { return s.hall }

// Population lists the members of all islands, each once.
func (s *Search) Population() []*Individual { return distinct(s.islands...) }

func (s *Search) living() []*Individual { return distinct(s.hall, s.Population(), s.archive[:]) }

func fitnessOf(individual *Individual) float64 { return individual.Card.Fitness }

// NicheBars gives the fitness of each niche's elite.
func (s *Search) NicheBars() []float64 {
	bars := slices.Repeat([]float64{math.Inf(-1)}, fitness.Niches)
	for _, elite := range distinct(s.archive[:]) {
		bars[elite.Niche] = elite.Card.Fitness
	}
	return bars
}

// Ask breeds the children of the next generation.
func (s *Search) Ask() (entries []fitness.Entry) {
	s.children, s.report = nil, Generation{Number: s.next, Operators: s.records.outcomes(s.operators, s.plan.Adapt)}
	if len(s.operators) == 0 {
		return nil
	}
	taken := map[string]bool{}
	for _, individual := range s.living() {
		taken[individual.Warrior.Code()] = true
	}
	add := func(child *Individual, island int) {
		if child.Warrior == nil || taken[child.Warrior.Code()] {
			return
		}
		taken[child.Warrior.Code()], child.Island = true, island
		entry := fitness.Entry{Warrior: child.Warrior, Sample: s.depth.Sample}
		members := s.islands[island]
		if len(child.parents) > 0 && len(members) == portion(s.plan.Population, len(s.islands), island) {
			entry.Guide, entry.Parent = child.parents[0].Card, child.parents[0].Warrior
			entry.Bar = fitnessOf(members[len(members)-1])
		}
		entries, s.children = append(entries, entry), append(s.children, child)
	}
	for i := 0; s.next == 0 && i < len(s.plan.Seeds); i++ {
		add(&Individual{Warrior: s.plan.Seeds[i], Operator: fromSeed}, i%len(s.islands))
	}
	for i, members := range s.islands {
		r, count := s.plan.stream(s.next, i), max(s.plan.Founders, portion(s.plan.Population, len(s.islands), i))
		var choose selector
		if len(members) > 0 {
			count = portion(s.plan.Children, len(s.islands), i)
			choose = s.plan.selector(len(members), func(rank int) []fitness.Matchup { return members[rank].Card.Matchups })
		}
		const tries = 8
		for wanted, try := len(entries)+count, 0; len(entries) < wanted && try < tries*count; try++ {
			add(s.conceive(r, members, choose), i)
		}
	}
	return entries
}

func (s *Search) conceive(r *rand.Rand, members []*Individual, choose selector) *Individual {
	if len(members) == 0 || r.Float64() < s.plan.RandomShare {
		return &Individual{Warrior: s.plan.Codec.Random(r), Operator: fromRandom}
	}
	operator, parent := s.operators[draw(r, s.report.Operators)], members[choose(r)]
	child := &Individual{Operator: operator.Name, parents: []*Individual{parent}}
	if !operator.Crosses {
		child.Warrior = operator.Apply(r, parent.Warrior, nil)
	} else if mate := members[choose(r)]; mate != parent {
		child.Warrior, child.parents = operator.Apply(r, parent.Warrior, mate.Warrior), append(child.parents, mate)
	}
	return child
}

// Tell takes the verdicts on the entries that it was last asked for, in their order.
// It needs no further round, and so returns nothing.
func (s *Search) Tell(verdicts []fitness.Verdict) []fitness.Entry {
	arrivals := make([][]*Individual, len(s.islands))
	for i, child := range s.children {
		child.Card, child.Niche = verdicts[i].Card, verdicts[i].Niche
		if child.Card != nil {
			arrivals[child.Island] = append(arrivals[child.Island], child)
		}
	}
	for i := range s.islands {
		s.islands[i] = admit(&s.plan, portion(s.plan.Population, len(s.islands), i), s.islands[i], arrivals[i], fitnessOf)
	}
	s.rank(slices.Concat(arrivals...))

	placed := map[*Individual]bool{}
	for _, individual := range s.living() {
		placed[individual] = true
	}
	for i, child := range s.children {
		operator := slices.IndexFunc(s.report.Operators, func(o OperatorOutcome) bool { return o.Name == child.Operator })
		if operator >= 0 {
			improved := placed[child] && fitnessOf(child) > fitnessOf(child.parents[0])
			s.report.Operators[operator].count(verdicts[i].Battles, placed[child], improved)
		}
		child.Parents, child.parents = serials(child.parents), nil
		s.report.Battles += verdicts[i].Battles
		if placed[child] {
			s.serials++
			child.Serial, s.report.Born = s.serials, append(s.report.Born, child)
		} else if s.plan.KeepRejects {
			s.report.Rejects = append(s.report.Rejects, Reject{child, verdicts[i].Fate, verdicts[i].Battles})
		}
	}
	s.report.Candidates, s.children = len(s.children), nil
	s.records.learn(s.report.Operators)
	s.depth.Battles += int64(s.report.Battles)
	after := int64(s.plan.DeepenAfter)
	if after > 0 && len(s.hall) > 0 && s.depth.Battles/after >= int64(s.hall[0].Card.Played()) {
		s.depth.Sample = fitness.Deeper(s.depth.Sample)
	}
	return nil
}

// rank offers individuals to the archive and the hall of fame.
func (s *Search) rank(individuals []*Individual) {
	for _, individual := range individuals {
		if holder := s.archive[individual.Niche]; holder == nil || fitnessOf(individual) > fitnessOf(holder) {
			s.archive[individual.Niche] = individual
		}
	}
	hall := distinct(s.hall, individuals)
	slices.SortStableFunc(hall, func(a, b *Individual) int { return fitness.Compare(a.Card, b.Card) })
	s.hall = hall[:min(len(hall), s.plan.HallOfFame)]
}

// Outdate says that the hill has changed, so that every card must be earned
// again. Call it between [Search.Tell] and [Search.Doubts].
func (s *Search) Outdate() { s.outdated = true }

// Doubts lists the warriors to score again: all after a change of hill, and otherwise
// those whose card is from a smaller sample than the search now uses.
func (s *Search) Doubts() (requests []fitness.Request) {
	current := func(i *Individual) bool { return !s.outdated && i.Card.Sample >= s.depth.Sample }
	s.doubted = slices.DeleteFunc(s.living(), current)
	for _, individual := range s.doubted {
		request := fitness.Request{Warrior: individual.Warrior, Sample: s.depth.Sample}
		if !s.outdated {
			request.Known = individual.Card
		}
		requests = append(requests, request)
	}
	return requests
}

// Settle takes the cards that [Search.Doubts] asked for.
func (s *Search) Settle(cards []*fitness.Card) {
	for i, individual := range s.doubted {
		s.report.Battles += cards[i].Played()
		if !s.outdated {
			s.report.Battles -= individual.Card.Played()
		}
		individual.Card = cards[i]
	}
	s.report.Rescored, s.doubted, s.outdated = s.doubted, nil, false
}

// Close ends the generation.
func (s *Search) Close() Generation {
	migrating := s.plan.MigrateEvery > 0 && s.next > 0 && s.next%s.plan.MigrateEvery == 0
	before := slices.Clone(s.islands)
	for i, members := range before {
		if from := before[(i+len(before)-1)%len(before)]; migrating && len(from) > 0 {
			members = distinct(members, from[:1])
		}
		s.islands[i] = admit(&Plan{}, portion(s.plan.Population, len(before), i), members, nil, fitnessOf)
	}
	s.rank(s.living())
	s.report.Population, s.report.Hall, s.report.Elites = s.Population(), s.hall, distinct(s.archive[:])
	s.report.Diversity = s.plan.diversity(s.next, s.report.Population)
	s.next++
	return s.report
}
