//go:build slow

package parts_test

import "testing"

func TestSlowChildrenAreLegalNewAndRepeatable(t *testing.T) {
	breedEveryOperator(t, "tiny")
	breedEveryOperator(t, "94nop")
}

func TestSlowRestoreReversesGenome(t *testing.T) { restoreDesigns(t, 60) }

func TestSlowPMARSAssemblesExports(t *testing.T) { assembleInPMARS(t, 40, "0.9.5", "0.9.2") }
