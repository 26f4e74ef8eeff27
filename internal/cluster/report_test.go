//go:build unix

package cluster

import (
	"fmt"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
)

// BenchmarkReportTask passes tasks that take no work, and whose answers are as large as they. Neither compresses.
func BenchmarkReportTask(b *testing.B) {
	const batches, count = 10, 100
	check := func(b *testing.B, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	for _, size := range []int{40, 4_000, 400_000} {
		b.Run(fmt.Sprintf("%dB", size), func(b *testing.B) {
			link, err := Listen(b.Context(), "127.0.0.1:0", Access{}, nil)
			check(b, err)
			defer link.Close()
			far, err := Connect(b.Context(), link.Address(), Access{}, nil)
			check(b, err)
			defer far.Close()
			go func() { _ = Worker{Name: "far", Cores: 2, Prepare: prepareSigning}.Serve(b.Context(), far) }()
			runner, err := NewRunner(link, 0)
			check(b, err)
			defer runner.Close()
			tasks := noisyTasks(count, size)
			began := testkit.CPUTime()
			for range batches {
				_, err := runner.Send(b.Context(), []byte("setup"), nil, tasks)()
				check(b, err)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1e3*(testkit.CPUTime()-began).Seconds()/(batches*count), "cpu-ms/task")
		})
	}
}
