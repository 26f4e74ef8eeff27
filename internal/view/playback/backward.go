package playback

import "time"

// A BackwardSearch looks for the latest hit of some breakpoints. A replay only goes forwards,
// so it traces from the timeline's nearest snapshot, and then from each earlier one in turn.
// It leaves the watcher's tick alone.
type BackwardSearch struct {
	timeline    *Timeline
	breakpoints []Breakpoint
	// The cursor plays from the tick from to the tick until. Nothing later is a hit.
	cursor      cursor
	from, until int
	latest      *Hit
}

// SearchBackwards begins a search of the ticks up to and including one.
func (t *Timeline) SearchBackwards(until int, breakpoints []Breakpoint) *BackwardSearch {
	return &BackwardSearch{timeline: t, breakpoints: breakpoints, until: until}
}

// Continue searches until the deadline. Once it is done, the hit is nil if there is none.
func (s *BackwardSearch) Continue(deadline time.Time) (hit *Hit, done bool) {
	for s.until > 0 {
		if s.cursor.replay == nil {
			s.timeline.jump(&s.cursor, s.until-1)
			s.from = s.cursor.tick
		}
		stop := traceHits(s.cursor.replay, s.breakpoints, func(found *Hit) { s.latest = s.latest.then(found) })
		arrived := s.timeline.play(&s.cursor, s.until, deadline, nil)
		stop()
		if arrived {
			s.cursor, s.until = cursor{}, s.from
		}
		if arrived && s.latest != nil {
			s.until = 0
		}
		if s.until > 0 && time.Now().After(deadline) {
			return nil, false
		}
	}
	return s.latest, true
}
