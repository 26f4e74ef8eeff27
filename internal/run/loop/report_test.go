package loop

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/report"
)

// BenchmarkReportGrowth measures how fast a database grows in the second minute of a default
// run on the built-in hill. Later it grows more slowly, since children are judged on more battles.
func BenchmarkReportGrowth(b *testing.B) {
	const cores = 2 // as startRunIn has
	for _, rules := range []string{"koth", "nano", "vm42", "robots"} {
		b.Run(rules, func(b *testing.B) {
			db := filepath.Join(b.TempDir(), "runs.db")
			run := startRunIn(b, db, rules, nil, "search.time=2m")
			var halfway int64
			began := time.Now()
			err := run.Search(b.Context(), func(report.Progress) {
				if time.Since(began) < time.Minute {
					halfway = must(os.Stat(db)).Size()
				}
			})
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(must(os.Stat(db)).Size()-halfway)/1e6*60/cores, "MB/core-hour")
		})
	}
}
