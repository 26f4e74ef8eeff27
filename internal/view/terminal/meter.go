package terminal

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// A Meter shows how many of some battles are done, and the time left. It keeps quiet about
// work that is over within a second. It is safe for concurrent use.
type Meter struct {
	progress *Progress
	doing    string
	total    int
	began    time.Time

	mutex sync.Mutex
	// done counts battles that were cached too, and played only those that took time.
	done, played int
	// expected is how long one battle takes, until some have been played.
	expected time.Duration
}

// StartMeter begins to follow so many battles. doing says what is done with them: "playing".
func StartMeter(out *os.File, doing string, total int) *Meter {
	m := &Meter{progress: NewProgress(out, ""), doing: doing, total: total, began: time.Now()}
	m.progress.following.Go(func() {
		for pause := time.Second; ; pause = 200 * time.Millisecond {
			select {
			case <-m.progress.closed:
				if m.progress.state != "" { // which only this goroutine sets
					m.progress.set(m.line(time.Since(m.began)))
				}
				return
			case <-time.After(pause):
				m.progress.set(m.line(time.Since(m.began)))
			}
		}
	})
	return m
}

// Add counts battles that have just been played.
func (m *Meter) Add(battles int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.done, m.played = m.done+battles, m.played+battles
}

// Reach says that a share of the battles is done, whether they were played or known already.
func (m *Meter) Reach(share float64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.done = int(share*float64(m.total) + 0.5)
}

// Expect gives the time of one battle, for work that can be counted only at its end.
func (m *Meter) Expect(each time.Duration) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.expected = each
}

func (m *Meter) line(elapsed time.Duration) string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	done, left := min(m.done, m.total), time.Duration(-1)
	if m.played > 0 {
		left = elapsed / time.Duration(m.played) * time.Duration(m.total-done)
	} else if m.expected > 0 {
		left = max(m.expected*time.Duration(m.total-done)-elapsed, 0)
	}
	return fmt.Sprintf("%s: %s of %s%s", m.doing, text.Count(done), text.Counted(m.total, "battle"), timeLeft(left))
}

// Close ends the display.
func (m *Meter) Close() { m.progress.Close() }
