package runs

import (
	"slices"
	"testing"
)

func TestNoGainIsGivenBetweenHills(t *testing.T) {
	// Warriors 11, 13 and 14 are of generations 0, 1 and 2, and opponent 2 joins in generation 3.
	for tallies, want := range map[string][]float64{
		"(11, 1), (13, 1), (14, 1)": {0, 20, -5},
		"(11, 1), (13, 1), (14, 2)": {0, 20, 0},
		"(11, 1), (13, 2), (14, 2)": {0, 0, -5},
		"(14, 1)":                   {0, 0, 0},
	} {
		store := openNew(t)
		addFamily(t, store)
		err := store.transact(t.Context(), func(tx *transaction) {
			tx.exec(`INSERT INTO opponents (id, run_id, name, source, weight, role, generation, code) VALUES (2, 1, '', '', 1, 'champion', 3, x'00')`)
			tx.exec(`INSERT OR REPLACE INTO tallies SELECT column1, column2, 1, 0, 0, NULL FROM (VALUES ` + tallies + `)`)
		})
		if err != nil {
			t.Fatal(err)
		}
		steps, err := store.Lineage(t.Context(), 14)
		var gains []float64
		for i, step := range steps {
			if gains = append(gains, step.Gain()); step.OtherHill != (i > 0 && want[i] == 0) {
				t.Errorf("tallies %s: step %d has OtherHill %t", tallies, i, step.OtherHill)
			}
		}
		if err != nil || !slices.Equal(gains, want) {
			t.Errorf("tallies %s: gains %v, want %v (%v)", tallies, gains, want, err)
		}
	}
}
