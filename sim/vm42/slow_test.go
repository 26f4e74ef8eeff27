//go:build slow

package vm42

import (
	"math"
	"testing"
)

func TestSlowPlainMachineMatchesTheSchool(t *testing.T) {
	checkTable(t, "expected.tsv", "champions", plainRunner, math.MaxInt)
	checkTable(t, "heavy.tsv", "champions", plainRunner, math.MaxInt)
}

func TestSlowMachinesAgreeOnRandomCode(t *testing.T) { checkMachinesAgree(t, 4, 4000, 5_000_000) }
