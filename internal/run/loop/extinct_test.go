package loop

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"
)

func TestDroppingTheExtinctKeepsEveryAncestorOfTheLivingAndOfChampions(t *testing.T) {
	const generations = 40
	// What a database should hold, found from the whole history in one that keeps it all.
	const wanted = `
		WITH RECURSIVE kept (id) AS (
			SELECT id FROM warriors WHERE serial IN (SELECT value FROM json_each(?))
			UNION SELECT champion_id FROM generations
			UNION SELECT parent_id FROM parents JOIN kept ON child_id = id)
		SELECT id FROM kept`
	const describe = `
		SELECT json_group_array(json_array(id, serial, score, source,
			(SELECT group_concat(parent_id) FROM parents WHERE child_id = id),
			(SELECT sum(wins) FROM tallies WHERE warrior_id = id)))
		FROM (SELECT * FROM warriors WHERE id IN (%s) ORDER BY id)`
	var described [2]string
	var stored, needed [2]int
	for i, keep := range []bool{true, false} {
		file := filepath.Join(t.TempDir(), "runs.db")
		run := startRunIn(t, file, "nano", nil, fmt.Sprint("storage.keep_extinct=", keep), "hill.sparring=0", "search.parts=",
			"search.islands=2", "search.population=12", "search.founders=8", "search.budget=100", "search.children=100",
			"fitness.first_battles=24", "fitness.deepen_after=0")
		var living []byte
		for range generations {
			record := must(run.breedAndStore(t.Context()))
			living = must(json.Marshal(record.Living))
		}
		db := must(sql.Open("sqlite3", file))
		defer db.Close()
		query := fmt.Sprintf("SELECT (%s), (SELECT count(*) FROM warriors), (SELECT count(*) FROM (%s))", fmt.Sprintf(describe, wanted), wanted)
		if err := db.QueryRow(query, string(living), string(living)).Scan(&described[i], &stored[i], &needed[i]); err != nil {
			t.Fatal(err)
		}
	}
	if described[0] != described[1] {
		t.Errorf("of %d warriors that are needed, %d are there, or they differ", needed[0], needed[1])
	}
	if extinct := stored[0] - needed[0]; extinct < 100 || stored[1]-needed[1] > extinct/20 {
		t.Errorf("%d of %d extinct warriors are still stored", stored[1]-needed[1], extinct)
	}
}

func TestNewRobotRunsDropTheExtinct(t *testing.T) {
	if startRun(t, "robots", nil).Config.Storage.KeepExtinct {
		t.Error("a new run keeps them")
	}
}
