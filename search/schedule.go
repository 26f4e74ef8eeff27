package search

import (
	"slices"

	"github.com/evolve/evolve/fitness"
)

// An island is a population that breeds apart.
type island struct {
	islandState
	members []*member // fittest first
}

type islandState struct {
	ID int
	// Spent is the work that it has done on its level.
	Spent int64
	// Founders is how many random candidates it has still to try.
	Founders int
	// Improved is the last generation in which it got a new leader, or a new level.
	Improved int
	// Style is its leader's, when it last waited for a place.
	Style style
}

// A member is an individual as one island knows it.
type member struct {
	*Individual
	// evidence is on the sample of the island's level, or nil until that has been played.
	evidence *fitness.Evidence
}

func (m *member) fitness() float64 { return m.evidence.Rating.Fitness }

func (i *island) individuals() []*Individual {
	individuals := make([]*Individual, len(i.members))
	for rank, member := range i.members {
		individuals[rank] = member.Individual
	}
	return individuals
}

func (i *island) forget() {
	for _, member := range i.members {
		member.evidence = nil
	}
}

// A level is the islands that have had the same budget.
type level struct {
	active  []*island
	waiting []*island // for a place here, in the order of rank
	// finished counts the islands that have spent their budget here.
	finished int
	// last is the style of the latest island to get a place here.
	last style
}

// islands lists every island, from the top down.
func (e *Evolution) islands() (all []*island) {
	for _, level := range slices.Backward(e.levels) {
		all = append(append(all, level.active...), level.waiting...)
	}
	return all
}

// top and bottom are the highest and the lowest level that breed.
func (e *Evolution) top() int    { return len(e.levels) - 2 }
func (e *Evolution) bottom() int { return max(e.top()+1-e.setup.Islands, 0) }

func (p *Plan) islandSize() int { return p.Population / p.Islands }

// firstBattles is the size of the first level's sample.
func (e *Evolution) firstBattles() int {
	const fewest = 12
	starts := e.setup.Sample
	if !e.setup.Racing {
		starts = fitness.EveryStart
	}
	if starts == 0 {
		return max(e.setup.FirstBattles, fewest)
	}
	return max(e.list.Battles(e.list.Sample(0, min(starts, 1<<24)*len(e.setup.Hill.Opponents))), fewest)
}

// budget is the battles that an island gets on a level.
func (e *Evolution) budget(level int) int {
	const fewestSamples, lastDoubling = 8, 24
	return max(e.setup.Budget, fewestSamples*e.firstBattles()) << min(level, lastDoubling)
}

// sample is the battles on which a level judges. Each level has fresh ones, since an
// island that stays on one sample learns its luck.
func (e *Evolution) sample(level int) fitness.Sample {
	// The closing score samples the first rounds, so training stays clear of them.
	const firstRound = 1000
	first, battles := firstRound*len(e.setup.Hill.Opponents), e.firstBattles()
	for next := 1; next <= level && e.setup.DeepenAfter > 0; next++ {
		first += e.list.Battles(e.list.Sample(0, battles))
		battles = max(battles, 2*e.budget(next)/e.setup.DeepenAfter)
	}
	return e.list.Sample(first, battles)
}

// Price is the mean cost of a battle so far, in the game's [sim.Result] Work.
func (e *Evolution) Price() int64 { return e.totals.Work/max(e.totals.Battles, 1) + e.setup.overhead() }

// overhead is what setting a battle up costs, however short it is.
func (s *Setup) overhead() int64 {
	const perSecond = 1_000_000
	return s.WorkPerSecond/perSecond + 1
}

// batches is about how many tasks a generation breeds in, and so how many cores it can fill.
const batches = 64

// generationWork is small at first, so that a user soon sees something, and then a
// fixed share of the work so far, so that stopping in the middle loses little.
func (e *Evolution) generationWork() int64 {
	const shareOfRun, mostSeconds = 48, 32
	if children := int64(e.setup.Children); children > 0 {
		each := e.Price() * int64(e.firstBattles())
		if e.totals.Candidates > 0 {
			each = e.totals.Battles * e.Price() / e.totals.Candidates
		}
		return children * each
	}
	return min(max(e.totals.Battles*e.Price()/shareOfRun, e.setup.WorkPerSecond), mostSeconds*e.setup.WorkPerSecond)
}

// A quota is an island's work in one generation.
type quota struct {
	island *island
	level  int
	work   int64
}

// schedule shares a generation's work equally among the levels. What a level has no
// island for goes to the one below, and the bottom one founds new islands.
func (e *Evolution) schedule() (quotas []quota) {
	share, left := max(e.generationWork()/int64(e.top()+1-e.bottom()), 1), int64(0)
	for number := e.top(); number >= e.bottom(); number-- {
		level, budget := e.levels[number], int64(e.budget(number))*e.Price()
		left += share
		for i := 0; left > share/8; i++ {
			if i == len(level.active) && !e.activate(number) {
				break
			}
			island := level.active[i]
			work := max(min(left, budget-island.Spent), 1)
			quotas, left = append(quotas, quota{island, number, work}), left-work
		}
	}
	return quotas
}

// activate gives a level one more island, if it can.
func (e *Evolution) activate(number int) bool {
	level := e.levels[number]
	var island *island
	switch {
	case e.setup.Islands == 1 && len(level.active) > 0:
		return false
	case len(level.waiting) > 0:
		island, level.last, level.waiting = level.waiting[0], level.waiting[0].Style, level.waiting[1:]
	case number != e.bottom():
		return false
	case e.setup.Founders == 0 && e.seed != nil:
		island = e.newIsland(0)
		island.members = []*member{{Individual: e.seed}}
	default:
		island = e.newIsland(max(e.setup.Founders<<min(number, 24)-1, 0))
		warrior := e.setup.Codec.Random(e.setup.stream(e.Next(), -2-island.ID))
		island.members = []*member{{Individual: e.create(warrior, fromRandom, island)}}
	}
	island.Improved, level.active = e.Next(), append(level.active, island)
	return true
}

func (e *Evolution) newIsland(founders int) *island {
	e.totals.Islands++
	return &island{islandState: islandState{ID: e.totals.Islands - 1, Founders: founders}}
}

// graduate sends the islands that have spent their budget, or have stopped improving,
// to wait for the next level.
func (e *Evolution) graduate() {
	for number, level := range e.levels[:e.top()+1] {
		// Batches stop a little short of their work.
		budget := int64(e.budget(number)) * e.Price() * 4 / 5
		level.active = slices.DeleteFunc(level.active, func(island *island) bool {
			stale := e.setup.RestartAfter > 0 && e.Next()-island.Improved >= e.setup.RestartAfter
			if island.Spent < budget && !stale && number >= e.bottom() {
				return false
			}
			if island.Spent = 0; e.sample(number) != e.sample(number+1) {
				island.forget()
			}
			e.levels[number+1].waiting = append(e.levels[number+1].waiting, island)
			level.finished++
			return true
		})
	}
}

// climb drops the waiting islands that have no hope of a place, and opens a new level
// once there is a choice of islands for it.
func (e *Evolution) climb() {
	const fewestWaiting = 4
	for number, level := range e.levels[1:] {
		level.rank()
		// Where budgets are small, many islands pass through a level in one generation.
		places := e.generationWork() / int64(e.top()+1-e.bottom()) / (int64(e.budget(number+1)) * e.Price())
		level.waiting = level.waiting[:min(len(level.waiting), fewestWaiting+int(places))]
	}
	// Islands that give up early must not open levels faster than the work doubles.
	if e.levels[e.top()].finished >= min(2, e.setup.Islands) && e.totals.Battles >= int64(e.budget(e.top()))/2 {
		e.levels = append(e.levels, new(level))
	}
	for _, level := range e.levels[:e.bottom()] {
		level.waiting = nil
	}
}

// migrate offers the leader of each level to the level above, on whose sample it must
// earn its place. Nothing moves down, or all islands would soon be one.
func (e *Evolution) migrate() {
	if every := e.setup.MigrateEvery; every == 0 || e.Next()%every != 0 {
		return
	}
	for number := e.top(); number > e.bottom(); number-- {
		from, to := e.levels[number-1].active, e.levels[number].active
		if len(from) > 0 && len(to) > 0 && !to[0].has(from[0].members[0].Warrior.Code()) {
			to[0].members = append(to[0].members, &member{Individual: from[0].members[0].Individual})
		}
	}
}

func (i *island) has(code string) bool {
	return slices.ContainsFunc(i.members, func(m *member) bool { return m.Warrior.Code() == code })
}
