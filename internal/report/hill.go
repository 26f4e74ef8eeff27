package report

import (
	"fmt"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
)

// DescribeHill says how full a standing hill is, and what its scores rest on.
func DescribeHill(hill runs.Hill) string {
	basis := "every start of each pair"
	if hill.Sample > 0 {
		basis = "a sample of " + text.Counted(hill.Sample, "start") + " of each pair"
	}
	return fmt.Sprintf("%d of %s taken, on %s", len(hill.Members), text.Counted(hill.Size, "place"), basis)
}
