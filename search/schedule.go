package search

import (
	"context"
	"math"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// A level is the islands that have had the same budget.
type level struct {
	active  []*island
	waiting []*island // for a place here, from the first to come
	// finished counts the islands that have spent their budget here.
	finished int
}

// top and bottom are the highest and the lowest level that breed.
func (e *Evolution) top() int    { return len(e.levels) - 2 }
func (e *Evolution) bottom() int { return max(e.top()+1-e.setup.Islands, 0) }

// budget is the battles that an island gets on a level.
func (e *Evolution) budget(level int) int64 {
	const fewestSamples, lastDoubling = 8, 24
	return int64(max(e.setup.Budget, fewestSamples*e.firstBattles())) << min(level, lastDoubling)
}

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

// window is the work of the tasks that are out at one time. A wider one fills more cores, and a
// narrower one lets an island take more steps, so it grows with the square root of the run.
func (e *Evolution) window() int64 {
	const perRootSecond, perSecond, fewestTasks, mostSeconds, fewestRounds = 8, 2, 16, 32, 4
	second := e.setup.WorkPerSecond
	grown := int64(math.Sqrt(float64(e.totals.Battles*e.Price())*float64(second))) / perRootSecond
	window := min(max(grown, second/perSecond, fewestTasks*e.leastTaskWork()), mostSeconds*second)
	if e.setup.Children > 0 {
		return min(window, e.generationWork()/fewestRounds)
	}
	return window
}

// taskWork is that of one task.
func (e *Evolution) taskWork() int64 {
	const mostTasks = 512
	return max(e.window()/mostTasks, e.leastTaskWork())
}

// leastTaskWork is worth the sending, and decides most races.
func (e *Evolution) leastTaskWork() int64 {
	const perSecond, openings = 160, 2
	return max(e.setup.WorkPerSecond/perSecond, int64(max(openings*e.setup.Opening, 1))*e.Price())
}

// widest is the most work of one island's wave. In a wider one, too many good children
// would come at once, and only the best of them stay.
func (e *Evolution) widest(size int, sample fitness.Sample) int64 {
	const fewestWaves = 2
	return e.life(size, sample) / fewestWaves
}

// round takes in each island's wave and sends its next, while the others' keep the cores busy. The hall
// of fame and the levels share the window equally. What one cannot use goes to the level below.
func (e *Evolution) round(ctx context.Context, dispatch fitness.Dispatch) (err error) {
	e.openLevel()
	share := max(e.window()/int64(e.top()+2-e.bottom()), 1)
	left := share
	if err := e.collect(e.hall); err != nil {
		return err
	}
	if len(e.hall.members)+len(e.hall.arrivals) > 0 {
		left -= e.launch(ctx, dispatch, e.hall, quota{work: share, breeding: share, age: e.totals.Battles, isTop: true})
	}
	for number := e.top(); number >= 0 && err == nil; number-- {
		left, err = e.tendLevel(ctx, dispatch, number, max(left, 0)+share, share)
	}
	return err
}

// tendLevel shares work among a level's islands, the oldest first, and gives what is left. It takes on
// another island where those that it has are too narrow for the work.
func (e *Evolution) tendLevel(ctx context.Context, dispatch fitness.Dispatch, number int, work, share int64) (left int64, err error) {
	level, budget, room := e.levels[number], e.budget(number), int64(0)
	hasWork := func() bool { return work > share/4 && number >= e.bottom() }
	for i := 0; i < len(level.active) || hasWork() && room < share*3/2 && e.activate(number); {
		island := level.active[i]
		if err := e.collect(island); err != nil {
			return 0, err
		}
		unspent := budget*e.Price() - island.Spent
		isStalled := e.setup.RestartAfter > 0 && e.Next()-island.Improved >= e.setup.RestartAfter
		if unspent <= 0 && len(island.races) == 0 || isStalled || number < e.bottom() {
			e.graduate(number, i)
			continue
		}
		if i++; hasWork() {
			age := budget - e.budget(0) + island.Spent/e.Price()
			work -= e.launch(ctx, dispatch, island, quota{work: work, breeding: unspent, age: age, isTop: number == e.top()})
			room += e.widest(island.Size, island.wave.Sample)
		}
	}
	return work, nil
}

// activate gives a level one more island, if it can. Two that wait for it become one.
func (e *Evolution) activate(number int) bool {
	level := e.levels[number]
	var island *island
	switch {
	case e.setup.Islands == 1 && len(level.active) > 0:
		return false
	case len(level.waiting) > 0:
		island, level.waiting = level.waiting[0], level.waiting[1:]
		if number > 0 && len(level.waiting) > 0 {
			island.add(level.waiting[0].individuals()...)
			level.waiting = level.waiting[1:]
		}
	case number != e.bottom():
		return false
	case e.setup.Founders == 0 && e.seed != nil:
		island = e.newIsland(e.seed)
	default:
		island = e.newIsland() // its first wave draws a member
		island.Founders = max(e.setup.Founders<<min(number, 24)-1, 0)
	}
	island.Improved, level.active = e.Next(), append(level.active, island)
	return true
}

// graduate sends one of a level's islands to wait for the next.
func (e *Evolution) graduate(number, index int) {
	level := e.levels[number]
	island := level.active[index]
	level.active, level.finished = slices.Delete(level.active, index, index+1), level.finished+1
	e.nominate(island)
	e.dropRaces(island, 0)
	island.Spent = 0
	island.forget()
	if e.setup.Narrowing {
		island.narrow()
	}
	// It has no arrivals if the hill moved before it had a member.
	if len(island.arrivals) > 0 && !e.isLast(number) {
		e.levels[number+1].enqueue(island)
	}
	e.openLevel()
}

// isLast says that no level will open above this one.
func (e *Evolution) isLast(number int) bool {
	return e.setup.Narrowing && number == e.top() && number+1 >= e.setup.Islands
}

// openLevel opens a new one once there are two islands for it.
func (e *Evolution) openLevel() {
	if e.isLast(e.top()) {
		return
	}
	// Islands that give up early must not open levels faster than the work doubles.
	if e.levels[e.top()].finished >= min(2, e.setup.Islands) && e.totals.Battles >= e.budget(e.top())/2 {
		e.levels = append(e.levels, new(level))
	}
	for _, level := range e.levels[:e.bottom()] {
		level.waiting = nil
	}
}

// enqueue keeps the queue short. Where it is full, the two at its head keep their better halves, as one.
func (l *level) enqueue(newcomer *island) {
	const longest = 8
	if l.waiting = append(l.waiting, newcomer); len(l.waiting) > longest {
		first, second := l.waiting[0], l.waiting[1]
		first.arrivals = first.arrivals[:(len(first.arrivals)+1)/2]
		first.add(second.arrivals[:(len(second.arrivals)+1)/2]...)
		l.waiting = append(l.waiting[2:], first)
	}
}

// migrate offers the leader of each level to the level above, on whose sample it must
// earn its place. Nothing moves down, or all islands would soon be one.
func (e *Evolution) migrate() {
	if every := e.setup.MigrateEvery; every == 0 || e.Next()%every != 0 {
		return
	}
	for number := e.top(); number > e.bottom(); number-- {
		if from, to := e.levels[number-1].active, e.levels[number].active; len(from) > 0 && len(from[0].members) > 0 && len(to) > 0 {
			to[0].add(from[0].members[0].Individual)
		}
	}
}
