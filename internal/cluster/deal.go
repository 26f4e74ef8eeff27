package cluster

import (
	"cmp"
	"context"
	"math"
	"time"
)

// A pace is how fast one machine gets through tasks.
type pace struct {
	cores    int
	taskTime time.Duration // a recent mean, or 0 before the first
}

func (p *pace) observe(took time.Duration) {
	const weight, mostGrowth = 8, 4 // a few long tasks must not starve it of short ones
	took = max(took, time.Microsecond)
	mean := cmp.Or(p.taskTime, took)
	p.taskTime = mean + (min(took, mostGrowth*mean)-mean)/weight
}

func (p *pace) expected() time.Duration { return cmp.Or(p.taskTime, resultPause) }

func (p *pace) perSecond() float64 { return float64(p.cores) / p.expected().Seconds() }

// fullHand is how many tasks a worker should have: one for each core, and enough more to last until its
// results have brought others. It is held to its share by speed of the open tasks, so that
// no other machine goes short.
func (m *member) fullHand(open int, allPerSecond float64) int {
	const mostPerCore = 256
	ahead := 3*resultPause + m.roundTrip*3/2
	wanted := float64(m.cores) + ahead.Seconds()*m.perSecond()
	share := float64(open) * m.perSecond() / allPerSecond
	return max(int(math.Ceil(min(wanted, share, float64(mostPerCore*m.cores)))), m.cores)
}

// deal hands out tasks: to idle cores, then to workers whose hands are not full, and
// then late ones again, if any core is still idle.
func (r *Runner) deal() {
	for r.ownBusy < r.own.cores {
		ctx, t := r.takeOwn()
		if t == nil {
			break
		}
		r.ownBusy++
		go r.playOwn(ctx, t)
	}
	now, open, allPerSecond := time.Now(), 0, r.own.perSecond()
	for _, c := range r.calls {
		open += c.open
	}
	var ready []*member
	for _, m := range r.members {
		if m.session != nil && !now.Before(m.restUntil) {
			ready, allPerSecond = append(ready, m), allPerSecond+m.perSecond()
		}
	}
	for _, m := range ready {
		r.fill(m.session, m.cores, now)
	}
	for _, m := range ready {
		r.fill(m.session, m.fullHand(open, allPerSecond), now)
	}
	r.dealLate(ready, now)
}

func (r *Runner) fill(s *session, hand int, now time.Time) {
	for len(s.hand) < hand {
		t := r.nextWaiting()
		if t == nil {
			return
		}
		s.give(t, now)
	}
}

// dealLate gives a worker's idle cores the tasks that others have had for twice as long as
// it would need. That doubles with each holder, in case the task itself is long.
func (r *Runner) dealLate(ready []*member, now time.Time) {
	const never, mostDoublings = time.Duration(math.MaxInt64), 10
	soonest := never
	for _, m := range ready {
		if len(m.session.hand) >= m.cores {
			continue
		}
		for t := range r.held {
			if m.session.hand[t.id] != nil {
				continue
			}
			late := r.limits.late + (m.roundTrip+m.expected())<<min(t.holders, mostDoublings)
			if left := late - now.Sub(t.dealt); left > 0 {
				soonest = min(soonest, left)
			} else if m.session.give(t, now); len(m.session.hand) >= m.cores {
				break
			}
		}
	}
	if r.redeal != nil {
		r.redeal.Stop()
	}
	if soonest < r.limits.beat { // each beat deals anyway
		r.redeal = time.AfterFunc(soonest, func() {
			r.mutex.Lock()
			defer r.mutex.Unlock()
			r.deal()
		})
	}
}

// takeOwn finds a task for one of the run's own cores. With none waiting, it races a worker for one.
func (r *Runner) takeOwn() (ctx context.Context, t *task) {
	if t = r.nextWaiting(); t != nil {
		t.isOwn = true
		return t.call.ctx, t
	}
	for t := range r.held {
		t.isOwn = true
		ctx, t.stopOwn = context.WithCancel(t.call.ctx)
		return ctx, t
	}
	return nil, nil
}

// playOwn is one of the run's own cores, until there is nothing for it.
func (r *Runner) playOwn(ctx context.Context, t *task) {
	for t != nil {
		began := time.Now()
		answer, _, err := t.call.local(ctx, t.Task)
		took := time.Since(began)
		r.mutex.Lock()
		switch {
		case ctx.Err() != nil: // a worker was first, or the call is over
		case err != nil:
			t.call.end(err)
		default:
			r.own.observe(took)
			t.record(answer)
		}
		if ctx, t = r.takeOwn(); t == nil {
			r.ownBusy--
		}
		r.mutex.Unlock()
	}
}
