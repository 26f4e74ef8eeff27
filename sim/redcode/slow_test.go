//go:build slow

package redcode

import (
	"math/rand/v2"
	"testing"
)

func TestSlowEveryWordAgreesWithPMARS(t *testing.T) {
	t.Parallel()
	comparePMARS(t, "0.9.5", 2, wordCount/2, randomRules)
}

func TestSlowEveryWordAgreesWithPMARSUnderLimits(t *testing.T) {
	t.Parallel()
	comparePMARS(t, "0.9.5", 3, wordCount/2, limitedRules)
}

func TestSlowEveryWordAgreesWithOldPMARS(t *testing.T) {
	t.Parallel()
	comparePMARS(t, "0.9.2", 4, wordCount/2, randomRules)
}

func TestSlowMatchesAgreeWithPMARS(t *testing.T) {
	t.Parallel()
	compareMatches(t, 2, 1000, 30, smallMeleeRules)
}

func TestSlowEveryPresetAgreesWithPMARS(t *testing.T) {
	t.Parallel()
	for name, rules := range Presets() {
		rules.ICWS88 = false // it only narrows the source, and random warriors use every word
		t.Run(name, func(t *testing.T) {
			compareMatches(t, 3, 6, 4, func(*rand.Rand) Rules { return rules })
			compareMatches(t, 4, 3, 4, func(random *rand.Rand) Rules { return withLimits(random, rules) })
		})
	}
}

func TestSlowResultsAreThoseOfPMARS(t *testing.T) {
	t.Parallel()
	checkMatches(t, "tiny", readMatches(t, "tiny_all_offsets.tsv"))
	checkMatches(t, "94", readMatches(t, "pspace_fixed_seed.tsv"))
	checkMatches(t, "94", readMatches(t, "wilkies_all_offsets.tsv"))
}

func TestSlowPresetsAgreeWithPMARS(t *testing.T) {
	t.Parallel()
	comparePMARS(t, "0.9.5", 3, 50, presetRules)
}
