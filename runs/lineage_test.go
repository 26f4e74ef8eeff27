package runs

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

// addFamily stores a run with a row in every table. Its warriors are 10×id + 1 to
// 4: the fourth is a cross of the third with the second, and the third comes from the first.
func addFamily(t *testing.T, store *Store) int64 {
	t.Helper()
	writer, err := store.Create(t.Context(), Run{Config: "rules = 'toy'"}, Inputs{
		Files: map[string][]byte{"map": nil}, Opponents: []Entrant{{Role: OnHill, Code: "x"}}, Seeds: []Entrant{{Role: Start, Code: "x"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	err = store.transact(t.Context(), func(tx *transaction) {
		for _, statement := range []string{
			`INSERT INTO warriors (id, run_id, serial, generation, origin, score, points, battles, exact, source, opcodes, code)
			 SELECT 10 * ?1 + column1, ?1, column1, column2, '', column3, 0, 1, column4, replace(column5, ' ', char(10)), '[]', x'00'
			 FROM (VALUES (1, 0, 100, 0, 'a b '), (2, 0, 90, 0, 'z '), (3, 1, 120, 1, 'a c '), (4, 2, 115, 1, 'a c z '))`,
			`INSERT INTO parents SELECT 10 * ?1 + column1, 10 * ?1 + column2, '', column3 FROM (VALUES (3, 1, 0), (4, 3, 0), (4, 2, 1))`,
			`UPDATE runs SET champion_id = 10 * ?1 + 4 WHERE id = ?1`,
			`INSERT INTO tallies VALUES (10 * ?1 + 4, ?1, 1, 0, 0, NULL)`,
			`INSERT INTO outcomes VALUES (10 * ?1 + 4, ?1, 'WL')`,
			`INSERT INTO generations VALUES (?1, 0, 0, 0, 0, 0, 0, 0, 10 * ?1 + 4, NULL, 0, NULL)`,
			`INSERT INTO operators VALUES (?1, 0, 'nudge', 1, 1, 1, 1, 1)`,
			`INSERT INTO famous VALUES (?1, 1, 10 * ?1 + 4)`,
			`INSERT INTO elites VALUES (?1, 0, 0, 0, 10 * ?1 + 4)`,
			`INSERT INTO rejects VALUES (?1, 0, '', NULL, 'twin', 0, NULL, '')`,
			`INSERT INTO checkpoints VALUES (?1, '', x'00')`,
			`INSERT INTO answers VALUES (?1, 1, '{}', '{}', 0)`,
			`INSERT INTO places VALUES (?1, 'hill', 1, 2, NULL, NULL, 115)`,
			`INSERT INTO rematches VALUES (?1, ?1, 1, 2, 0, NULL)`,
			`INSERT INTO measurements VALUES (?1, 0, 0, 'hill', 10 * ?1 + 4, 0, 110, 1, 0, 9, NULL)`,
			`INSERT INTO interventions VALUES (?1, 1, 'hill', '')`,
			`INSERT INTO part_totals VALUES (?1, 'stone.red', 1, 0, 0)`,
		} {
			tx.exec(statement, writer.RunID())
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return writer.RunID()
}

func TestLineageFollowsFirstParents(t *testing.T) {
	store := openNew(t)
	addFamily(t, store)
	steps, err := store.Lineage(t.Context(), 14)
	if err != nil {
		t.Fatal(err)
	}
	type seen struct {
		ID, Mate int64
		Gain     float64
		Exact    bool
		Changes  []string
	}
	var got []seen
	for _, step := range steps {
		got = append(got, seen{step.ID, step.MateID, step.Gain(), step.ExactGain(), step.Diff()[1:]})
	}
	want := []seen{
		{11, 0, 0, false, []string{"+a", "+b"}},
		{13, 0, 20, false, []string{" a", "-b", "+c"}},
		{14, 12, -5, true, []string{" a", " c", "+z"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
