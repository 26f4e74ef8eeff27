//go:build unix

package cluster

import (
	"fmt"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
)

// BenchmarkReportJob passes jobs of one task that takes no work, does not compress, and has an answer as large as itself.
func BenchmarkReportJob(b *testing.B) {
	const batches, count = 10, 100
	check := func(b *testing.B, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	for _, size := range []int{400, 4_000, 40_000} {
		b.Run(fmt.Sprintf("%dB", size), func(b *testing.B) {
			link, err := Listen(b.Context(), "127.0.0.1:0", Access{}, nil)
			check(b, err)
			defer link.Close()
			far, err := Connect(b.Context(), link.Address(), Access{}, nil)
			check(b, err)
			defer far.Close()
			go func() { _ = Worker{Name: "far", Cores: 2, Prepare: prepareSigning}.Serve(b.Context(), far) }()
			runner, err := NewRunner(b.Context(), link, 0)
			check(b, err)
			defer runner.Close()
			tasks := noisyTasks(count, size)
			began := testkit.CPUTime()
			for range batches {
				_, err := runner.Send(b.Context(), []byte("setup"), nil, tasks)()
				check(b, err)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1e3*(testkit.CPUTime()-began).Seconds()/(batches*count), "cpu-ms/job")
		})
	}
}
