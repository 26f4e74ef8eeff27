package terminal

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestAMeterShowsSlowWorkAndItsTimeLeft(t *testing.T) {
	t.Parallel()
	for want, work := range map[string]func(*Meter){
		"": func(m *Meter) {
			time.Sleep(900 * time.Millisecond)
			m.Add(1000)
		},
		"playing: 100 of 1,000 battles  9s left\nplaying: 1,000 of 1,000 battles  0s left\n": func(m *Meter) {
			m.Add(100)
			time.Sleep(1100 * time.Millisecond)
			m.Add(900)
		},
		// Cached battles say nothing about the pace.
		"playing: 600 of 1,000 battles  4s left\nplaying: 600 of 1,000 battles  4s left\n": func(m *Meter) {
			m.Add(100)
			m.Reach(0.6)
			time.Sleep(1100 * time.Millisecond)
		},
		"playing: 0 of 1,000 battles  19s left\nplaying: 0 of 1,000 battles  19s left\n": func(m *Meter) {
			m.Expect(20 * time.Millisecond)
			time.Sleep(1100 * time.Millisecond)
		},
	} {
		out, err := os.Create(filepath.Join(t.TempDir(), "out"))
		if err != nil {
			t.Fatal(err)
		}
		synctest.Test(t, func(*testing.T) { // on a clock that only sleeping moves
			meter := StartMeter(out, "playing", 1000)
			work(meter)
			meter.Close()
		})
		out.Close()
		if got, err := os.ReadFile(out.Name()); err != nil || string(got) != want {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
}
