package runs

import (
	"context"
	"embed"
	"errors"
	"os"
	"path/filepath"
)

// A Kind is what a database is for. Each has its own tables.
type Kind struct {
	applicationID int    // marks a file as ours
	migrations    string // their folder
	// errEmpty is for a file that holds nothing yet, and errMistaken for one that was taken for another kind.
	errEmpty, errMistaken error
}

// The kinds, whose ids spell EVLV and EVLH.
var (
	RunsKind = &Kind{applicationID, "migrations", errEmpty,
		errors.New("this is a database of runs, not a standing hill")}
	HillKind = &Kind{0x45564C48, "hillmigrations", errNoHill,
		errors.New("this is a standing hill, not a database of runs: `evolve hill show` reads it")}
)

const applicationID = 0x45564C56

//go:embed migrations/*.sql hillmigrations/*.sql
var migrations embed.FS

func (k *Kind) latestVersion() int {
	scripts, _ := migrations.ReadDir(k.migrations) // they are embedded
	return len(scripts)
}

func kindWithID(id int) *Kind {
	return map[int]*Kind{RunsKind.applicationID: RunsKind, HillKind.applicationID: HillKind}[id]
}

// KindOf is nil for a file that is none of our databases. It changes and makes nothing.
func KindOf(ctx context.Context, path string) *Kind {
	const smallestPage = 512
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size()%smallestPage != 0 {
		return nil
	}
	absolute, _ := filepath.Abs(path) // without it, no id is read
	db := address{absolute, "mode=ro&immutable=1"}.open()
	defer db.Close()
	id := 0
	_ = db.QueryRowContext(ctx, "PRAGMA application_id").Scan(&id) // any other file leaves it 0
	return kindWithID(id)
}
