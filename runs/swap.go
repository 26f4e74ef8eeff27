package runs

import "slices"

// A Swap is a run changing to another hill. Its sparring partners go with the old one.
type Swap struct {
	// Config names the new hill.
	Config string
	// Left are the ids of those that are retired. Changed stay, with other weights or in another
	// group. Joined take the last seats.
	Left            []int64
	Changed, Joined []Entrant
}

func (w *Writer) swapHill(t *transaction, swap *Swap, generation int) {
	t.exec(`UPDATE runs SET config = ? WHERE id = ?`, swap.Config, w.runID)
	t.storeSettings(w.runID, swap.Config)
	t.exec(`DELETE FROM seeds WHERE run_id = ? AND role = ?`, w.runID, Sparring)
	for _, id := range swap.Left {
		t.exec(`UPDATE opponents SET retired = ? WHERE id = ?`, generation, id)
	}
	w.hill = slices.DeleteFunc(w.hill, func(id int64) bool { return slices.Contains(swap.Left, id) })
	for _, e := range swap.Changed {
		t.exec(`UPDATE opponents SET weight = ?, group_name = ?, rank_weight = ?, rank_score = ?, rank_reach = ? WHERE id = ?`,
			e.Weight, e.Group, e.RankWeight, e.RankScore, e.RankReach, e.ID)
	}
	for _, entrant := range swap.Joined {
		w.addOpponent(t, entrant, generation)
	}
}
