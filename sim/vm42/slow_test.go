//go:build slow

package vm42

import (
	"math"
	"testing"
)

func TestSlowPlainMachineMatchesTheSchool(t *testing.T) {
	t.Parallel()
	checkTable(t, "expected.tsv", "champions", plainRunner, math.MaxInt)
	checkTable(t, "heavy.tsv", "champions", plainRunner, math.MaxInt)
}

func TestSlowMachinesAgreeOnRandomCode(t *testing.T) {
	t.Parallel()
	checkMachinesAgree(t, 4, 1500, 1000, randomCode)
}

func TestSlowMachinesAgreeOnStoresThatCollide(t *testing.T) {
	t.Parallel()
	checkMachinesAgree(t, 5, 1000, 1000, storingCode)
}
