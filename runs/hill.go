package runs

import (
	"context"
	"database/sql"
	"errors"

	"github.com/evolve/evolve/fitness"
)

var errNoHill = errors.New("the file holds no hill yet: `evolve hill new` makes one")

// A HillStore is the open file of a standing hill. It is safe for concurrent use.
type HillStore struct{ store *Store }

// HillRules are what a standing hill was made with. They never change.
type HillRules struct {
	Rules, Config string
	// Files are those that the config's machine names.
	Files map[string][]byte
	// Size counts its places, and Sample the starts that a pair plays, or is 0 for all.
	Size, Sample int
}

// A MemberStatus says whether a warrior is still on a standing hill.
type MemberStatus string

// The statuses of a member.
const (
	Standing  MemberStatus = "on the hill"
	PushedOff MemberStatus = "pushed off"
	Removed   MemberStatus = "removed"
)

// A Member is a row of a standing hill's table warriors.
type Member struct {
	ID                  int64
	Name, Title, Author string
	File, Code          string
	Status              MemberStatus
	Age, Place, Points  int
	Score               float64
	// PushedBy is the id of the challenger that pushed it off, or 0.
	PushedBy int64
}

// A HillPair is the result of two members, given by id and counted for A.
type HillPair struct {
	A, B int64
	fitness.Matchup
}

// A Departure is a warrior that has left a standing hill.
type Departure struct {
	Name, Author string
	Status       MemberStatus
	Age          int
	// At is in UTC. By is the challenger's name, if there was one, and Failed says that it was its own.
	At, By string
	Failed bool
}

// A Hill is a standing hill at one moment.
type Hill struct {
	HillRules
	// Members are those on the hill, the best first.
	Members []Member
	Pairs   []HillPair
	// Departures are the latest, newest first.
	Departures []Departure
	// LastID is that of the newest warrior, whether it has left or not.
	LastID int64
}

// OpenHill is [Open] for the file of a standing hill.
func OpenHill(ctx context.Context, path string, mode Mode) (*HillStore, error) {
	store, err := HillKind.Open(ctx, path, mode)
	if errors.Is(err, errMissing) {
		return nil, errors.New(path + ": there is no such hill: `evolve hill new` makes one")
	} else if err != nil {
		return nil, err
	}
	return &HillStore{store}, nil
}

// Close closes the file.
func (h *HillStore) Close() error { return h.store.Close() }

// Read reads the hill as it stands, also while another process changes it.
func (h *HillStore) Read(ctx context.Context) (hill Hill, err error) {
	const mostDepartures = 100
	err = h.store.commit(ctx, func(t *transaction) {
		t.err = t.tx.QueryRow(`SELECT rules, config, size, sample, (SELECT coalesce(max(id), 0) FROM warriors) FROM hill`).
			Scan(&hill.Rules, &hill.Config, &hill.Size, &hill.Sample, &hill.LastID)
		if errors.Is(t.err, sql.ErrNoRows) {
			t.err = errNoHill
		}
		hill.Files = map[string][]byte{}
		pathAndContent := func(file *[2]string) []any { return []any{&file[0], &file[1]} }
		for _, file := range collectIn(t, pathAndContent, `SELECT path, content FROM files`) {
			hill.Files[file[0]] = []byte(file[1])
		}
		hill.Members = collectIn(t, func(m *Member) []any {
			return []any{&m.ID, &m.Name, &m.Title, &m.Author, &m.File, &m.Code, &m.Status, &m.Age, &m.Place, &m.Points, &m.Score}
		}, `
			SELECT id, name, title, author, file, code, status, age, place, points, score
			FROM warriors WHERE status = 'on the hill' ORDER BY place`)
		hill.Pairs = collectIn(t, func(p *HillPair) []any {
			return []any{&p.A, &p.B, &p.Wins, &p.Losses, &p.Ties, &p.Starts, &p.Cut, &p.Margin}
		}, `SELECT a, b, wins, losses, ties, starts, cut, margin FROM pairs`)
		hill.Departures = collectIn(t, func(d *Departure) []any {
			return []any{&d.Name, &d.Author, &d.Status, &d.Age, &d.At, &d.By, &d.Failed}
		}, `
			SELECT w.name, w.author, w.status, w.age, w.left_at, coalesce(c.name, ''), c.id IS w.id
			FROM warriors w LEFT JOIN warriors c ON c.id = w.pushed_by
			WHERE w.departure IS NOT NULL ORDER BY w.departure DESC LIMIT ?`, mostDepartures)
	})
	return hill, h.store.explain(err)
}
