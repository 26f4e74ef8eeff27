package playback

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/evolve/evolve/sim"
)

// A Timeline shows a battle at any tick. A replay only goes forwards, so it keeps
// snapshots, spaced by the time that they save. It is not safe for concurrent use.
type Timeline struct {
	open func() sim.Replay
	// shown is the watcher's replay. ahead runs on to find the end.
	shown, ahead cursor
	snapshots    []snapshot // by tick
	end          *End

	spacing   time.Duration
	mostBytes int
	// saveCost is how long the latest snapshot took.
	saveCost time.Duration
}

type cursor struct {
	replay sim.Replay
	tick   int
	over   bool
	// unsaved is how long it has played since the last snapshot that it passed, at savedAt.
	unsaved time.Duration
	savedAt int
}

type snapshot struct {
	tick int
	sim.Snapshot
}

// An End is how a battle finished.
type End struct {
	Tick   int
	Result sim.Result
	Deaths []sim.Death
}

// EndOf reads the end of a replay that is over after so many ticks.
func EndOf(replay sim.Replay, ticks int) End {
	end := End{Tick: ticks, Result: replay.Result()}
	if explainer, ok := replay.(sim.Explainer); ok {
		end.Deaths = explainer.Deaths()
	}
	return end
}

// NewTimeline opens a battle. It calls open again only if the replay is no [sim.Saver].
func NewTimeline(open func() sim.Replay) *Timeline {
	t := &Timeline{open: open, shown: cursor{replay: open()}, spacing: 50 * time.Millisecond, mostBytes: 256 << 20}
	t.save(&t.shown)
	return t
}

// Replay is the battle at [Timeline.Tick]. Only the timeline may step it.
func (t *Timeline) Replay() sim.Replay { return t.shown.replay }

// Tick counts the ticks that the replay has played.
func (t *Timeline) Tick() int { return t.shown.tick }

// Over reports whether the replay is at the battle's end.
func (t *Timeline) Over() bool { return t.shown.over }

// End is nil until the end has been reached or found.
func (t *Timeline) End() *End { return t.end }

// Seek moves to a tick, or to the end if that comes first, and reports whether it
// got there by the deadline. If not, the next call goes on from where it stopped.
func (t *Timeline) Seek(tick int, deadline time.Time) (arrived bool) {
	t.jump(&t.shown, tick)
	return t.play(&t.shown, tick, deadline, nil)
}

// Run plays forwards like [Timeline.Seek], but stops after the first tick in which
// a breakpoint is hit. The hit is nil if none was.
func (t *Timeline) Run(tick int, deadline time.Time, breakpoints []Breakpoint) (hit *Hit) {
	if len(breakpoints) == 0 || tick < t.shown.tick {
		t.Seek(tick, deadline)
		return nil
	}
	defer traceHits(t.shown.replay, breakpoints, func(found *Hit) { hit = hit.then(found) })()
	t.play(&t.shown, tick, deadline, func() bool { return hit != nil })
	return hit
}

// FindEnd works towards [Timeline.End] until the deadline, and gives the tick that
// it has reached. It leaves the watcher's tick alone.
func (t *Timeline) FindEnd(deadline time.Time) (reached int) {
	if t.end == nil {
		t.jump(&t.ahead, math.MaxInt)
		t.play(&t.ahead, math.MaxInt, deadline, nil)
	}
	if t.end == nil {
		return t.ahead.tick
	}
	t.ahead = cursor{}
	return t.end.Tick
}

// jump takes a cursor to the latest snapshot up to a tick, unless it is nearer already.
func (t *Timeline) jump(c *cursor, tick int) {
	usable := c.replay != nil && c.tick <= tick
	switch place := t.after(tick) - 1; {
	case place >= 0 && (!usable || t.snapshots[place].tick > c.tick):
		*c = cursor{} // a crowd's memory is free before another is made
		*c = cursor{replay: t.snapshots[place].Restore(), tick: t.snapshots[place].tick, savedAt: t.snapshots[place].tick}
	case !usable:
		*c = cursor{replay: t.open()}
	}
}

// after is the place of the first snapshot that is later than a tick.
func (t *Timeline) after(tick int) int {
	byTick := func(s snapshot, tick int) int { return cmp.Compare(s.tick, tick) }
	place, found := slices.BinarySearchFunc(t.snapshots, tick, byTick)
	if found {
		place++
	}
	return place
}

// play steps a cursor to a tick or the end, unless stop is set and says so first.
// However late it is, it plays one tick.
func (t *Timeline) play(c *cursor, tick int, deadline time.Time, stop func() bool) (arrived bool) {
	done := func() bool { return c.over || c.tick == tick || stop != nil && stop() }
	for began := time.Now(); !done(); {
		c.over = !c.replay.Step()
		c.tick++
		now := time.Now()
		c.unsaved += now.Sub(began)
		began = now
		switch place := t.after(c.tick); {
		case c.over && t.end == nil:
			t.end = new(EndOf(c.replay, c.tick))
		case place > 0 && t.snapshots[place-1].tick == c.tick:
			c.unsaved, c.savedAt = 0, c.tick
		case !c.over && t.isSaveDue(c, tick):
			t.save(c)
			began = time.Now()
		}
		if now.After(deadline) {
			break
		}
	}
	return done()
}

// isSaveDue says whether to take a snapshot. One of many processes is slow to take, so far from
// the target they get at most a ninth of the time. Near it they come at the usual spacing, which
// keeps a step back quick.
func (t *Timeline) isSaveDue(c *cursor, target int) bool {
	if c.unsaved < t.spacing {
		return false
	}
	if t.end != nil {
		target = min(target, t.end.Tick)
	}
	const playPerSave = 8
	remaining := c.unsaved.Seconds() * float64(target-c.tick) / float64(c.tick-c.savedAt)
	wide := playPerSave * t.saveCost
	return c.unsaved >= wide || remaining <= wide.Seconds()
}

func (t *Timeline) save(c *cursor) {
	c.unsaved, c.savedAt = 0, c.tick
	saver, ok := c.replay.(sim.Saver)
	if !ok {
		return
	}
	began := time.Now()
	t.snapshots = slices.Insert(t.snapshots, t.after(c.tick), snapshot{c.tick, saver.Save()})
	t.saveCost = time.Since(began)
	for len(t.snapshots) > 3 && t.bytes() > t.mostBytes {
		place := t.leastUseful()
		t.snapshots = slices.Delete(t.snapshots, place, place+1)
	}
}

func (t *Timeline) bytes() (total int) {
	for _, s := range t.snapshots {
		total += s.Bytes
	}
	return total
}

// leastUseful is the snapshot whose loss leaves the smallest gap for its distance
// from the watcher. So they stay close together just behind the watcher, and thin
// out further back and ahead. The first and the last always stay.
func (t *Timeline) leastUseful() (place int) {
	const aheadCounts = 8 // times as far as behind: playing forwards needs none
	least := math.Inf(1)
	for i := 1; i < len(t.snapshots)-1; i++ {
		distance := t.shown.tick - t.snapshots[i].tick
		if distance < 0 {
			distance *= -aheadCounts
		}
		if use := float64(t.snapshots[i+1].tick-t.snapshots[i-1].tick) / float64(distance+1); use < least {
			place, least = i, use
		}
	}
	return place
}
