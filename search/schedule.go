package search

import "slices"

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

// rounds is how many a generation has. More of them let an island take more steps, but a round
// is all that many cores can share.
func (e *Evolution) rounds(work int64) int64 {
	const most, samplesEach = 4, 8
	return min(max(work/(int64(samplesEach*e.setup.islandSize()*e.firstBattles())*e.Price()), 1), most)
}

// A quota is an island's work in one round.
type quota struct {
	island *island
	work   int64
	// spentBefore is what the island had spent when the round began.
	spentBefore int64
	// isTop says that it may cross with the archive.
	isTop bool
}

// schedule shares a round's work equally among the hall of fame and the levels. What one
// cannot use goes to the level below, and the bottom one founds new islands.
func (e *Evolution) schedule(work int64) (quotas []quota) {
	share := max(work/int64(e.top()+2-e.bottom()), 1)
	left := share
	allot := func(i *island, age, most int64, isTop bool) {
		e.renew(i, age)
		work := max(min(left, most, e.life(i)-i.Used), 1)
		repaid := min(i.Overdraft, work*3/4)
		i.Overdraft -= repaid
		quotas, left = append(quotas, quota{i, work - repaid, i.Spent, isTop}), left-work
	}
	if len(e.hall.members) > 0 {
		allot(e.hall, e.totals.Battles, share, true)
	}
	for number := e.top(); number >= e.bottom(); number-- {
		level, budget := e.levels[number], e.budget(number)
		left += share
		for i := 0; left > share/4 && (i < len(level.active) || e.activate(number)); i++ {
			island := level.active[i]
			age := budget - e.budget(0) + island.Spent/e.Price()
			allot(island, age, budget*e.Price()-island.Spent, number == e.top())
		}
	}
	return quotas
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
		island = e.newIsland()
		island.Founders = max(e.setup.Founders<<min(number, 24)-1, 0)
		island.add(e.create(e.setup.Codec.Random(e.stream()), fromRandom, island))
	}
	island.Improved, level.active = e.Next(), append(level.active, island)
	return true
}

// graduate sends the islands that have spent their budget, or have stopped improving,
// to wait for the next level. It opens a new level once there are two islands for it.
func (e *Evolution) graduate() {
	for number, level := range e.levels[:e.top()+1] {
		budget := e.budget(number) * e.Price() * 7 / 8 // batches stop a little short of their work
		level.active = slices.DeleteFunc(level.active, func(island *island) bool {
			stalled := e.setup.RestartAfter > 0 && e.Next()-island.Improved >= e.setup.RestartAfter
			if island.Spent < budget && !stalled && number >= e.bottom() {
				return false
			}
			e.nominate(island)
			island.Spent = 0
			island.forget()
			e.levels[number+1].enqueue(island)
			level.finished++
			return true
		})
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
		first.members = first.members[:(len(first.members)+1)/2]
		first.add(second.individuals()[:(len(second.members)+1)/2]...)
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
		if from, to := e.levels[number-1].active, e.levels[number].active; len(from) > 0 && len(to) > 0 {
			to[0].add(from[0].members[0].Individual)
		}
	}
}
