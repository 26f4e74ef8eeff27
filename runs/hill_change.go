package runs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// A HillChange is all that a challenge or a removal does to a standing hill.
type HillChange struct {
	// Members are new or changed. Those that leave are in the order of their leaving.
	Members []Member
	// Played are the new pairs.
	Played []HillPair
}

// Lock makes the caller the only one to change the hill, until it unlocks or dies. If
// another has it, Lock calls onWait and waits.
func (h *HillStore) Lock(ctx context.Context, onWait func()) (unlock func(), err error) {
	const name = "challenge"
	held, err := h.store.lock(ctx, name, false)
	if errors.Is(err, ErrBusy) {
		onWait()
		held, err = h.store.lock(ctx, name, true)
	}
	return held.release, h.store.explain(err)
}

var errHillExists = errors.New("there is a hill here already, and a new one replaces nothing: choose another name")

// CheckNewHill says why no hill could be made at a path, before its warriors play.
func CheckNewHill(ctx context.Context, path string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("%s: its folder does not exist", path)
	}
	store, err := HillKind.Open(ctx, path, Read)
	if err == nil {
		defer store.Close()
		if _, err = (&HillStore{store}).Read(ctx); err == nil {
			return store.explain(errHillExists)
		}
	}
	if errors.Is(err, errMissing) || errors.Is(err, errNoHill) {
		return nil
	}
	return err
}

// Found stores a new hill and its first warriors, unless the file has a hill.
func (h *HillStore) Found(ctx context.Context, rules HillRules, founders HillChange) error {
	return h.store.transact(ctx, func(t *transaction) {
		if t.number(`SELECT count(*) FROM hill`) > 0 {
			t.err = errHillExists
		}
		t.exec(`INSERT INTO hill (id, rules, config, size, sample) VALUES (1, ?, ?, ?, ?)`,
			rules.Rules, rules.Config, rules.Size, rules.Sample)
		for path, content := range rules.Files {
			t.exec(`INSERT INTO files VALUES (?, ?)`, path, string(content))
		}
		t.changeHill(founders)
	})
}

// Change stores a change whole, or not at all. The caller holds the [HillStore.Lock].
func (h *HillStore) Change(ctx context.Context, change HillChange) error {
	return h.store.transact(ctx, func(t *transaction) { t.changeHill(change) })
}

func (t *transaction) changeHill(change HillChange) {
	for _, m := range change.Members {
		t.exec(`
			INSERT INTO warriors (id, name, title, author, file, code, status, age, place, score, points)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT (id) DO UPDATE SET status = ?7, age = ?8, place = ?9, score = ?10, points = ?11`,
			m.ID, m.Name, m.Title, m.Author, []byte(m.File), []byte(m.Code), m.Status, m.Age, m.Place, m.Score, m.Points)
		if m.Status != Standing {
			t.exec(`
				UPDATE warriors SET left_at = datetime(), pushed_by = nullif(?, 0),
					departure = (SELECT count(departure) + 1 FROM warriors)
				WHERE id = ?`, m.PushedBy, m.ID)
			t.exec(`DELETE FROM pairs WHERE ? IN (a, b)`, m.ID)
		}
	}
	for _, p := range change.Played {
		t.exec(`INSERT INTO pairs VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, p.A, p.B, p.Wins, p.Losses, p.Ties, p.Starts, p.Cut, p.Margin)
	}
}
