package cluster

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit"
)

// BenchmarkReportDealing keeps waves of tasks out as a search does. The tasks sleep for about 4 ms,
// so a small machine can stand in for many cores. It reports the share of the sound cores' time that
// goes into answers that count.
func BenchmarkReportDealing(b *testing.B) {
	type worker struct {
		cores, slowness int
		delay           time.Duration
	}
	for _, setting := range []struct {
		name                 string
		own, waves, waveSize int
		workers              []worker
	}{
		{"two-small", 0, 3, 21, []worker{{1, 1, 0}, {1, 1, 0}}},
		{"own-and-far", 2, 10, 30, []worker{{2, 1, 50 * time.Millisecond}}},
		{"large", 0, 10, 30, []worker{{64, 1, 0}}},
		{"many", 8, 10, 30, []worker{{8, 1, 0}, {8, 1, 0}, {16, 1, 0}, {24, 1, 0}}},
		{"one-slow", 0, 10, 30, []worker{{16, 1, 0}, {16, 1, 0}, {4, 100, 0}}},
	} {
		b.Run(setting.name, func(b *testing.B) {
			check := func(err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			var slept time.Duration
			sleeper := func(slowness int) fitness.TaskFunc {
				return func(ctx context.Context, task fitness.Task) ([]byte, int, error) {
					began := time.Now()
					select {
					case <-time.After(time.Duration(int(task.Data[0])*slowness) * time.Millisecond):
					case <-ctx.Done():
					}
					return asCBOR(time.Since(began) / time.Duration(slowness)), 0, ctx.Err()
				}
			}
			link, err := Listen(b.Context(), "127.0.0.1:0", Access{}, nil)
			check(err)
			defer link.Close()
			all, sound := setting.own, setting.own
			for _, w := range setting.workers {
				address := link.Address()
				if w.delay > 0 {
					address = testkit.NewProxy(b, address[len("nats://"):], 0, w.delay).Address
				}
				far, err := Connect(b.Context(), address, Access{}, nil)
				check(err)
				defer far.Close()
				go func() { _ = answering("far", w.cores, sleeper(w.slowness)).Serve(b.Context(), far) }()
				if all += w.cores; w.slowness == 1 {
					sound += w.cores
				}
			}
			runner, err := NewRunner(link, setting.own)
			check(err)
			defer runner.Close()
			for runner.Cores() < all {
				time.Sleep(time.Millisecond)
			}

			chance, began, messages := rand.New(rand.NewPCG(1, 1)), time.Now(), link.conn.Stats().InMsgs
			var waits []fitness.Wait
			for time.Since(began) < 4*time.Second {
				for len(waits) < setting.waves {
					tasks := make([]fitness.Task, setting.waveSize)
					for i := range tasks {
						tasks[i].Data = []byte{byte(2 + chance.IntN(5))}
					}
					waits = append(waits, runner.Send(b.Context(), nil, sleeper(1), tasks))
				}
				answers, err := waits[0]()
				check(err)
				for _, answer := range answers {
					var took time.Duration
					check(link.packer.decoding.Unmarshal(answer, &took))
					slept += took
				}
				waits = waits[1:]
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*float64(slept)/float64(sound)/float64(time.Since(began)), "%-busy")
			b.ReportMetric(float64(link.conn.Stats().InMsgs-messages)/time.Since(began).Seconds(), "results/s")
		})
	}
}
