package runs

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mattn/go-sqlite3"
)

// A Kind is what a database is for. Each has its own tables.
type Kind struct {
	applicationID int    // marks a file as ours
	migrations    string // their folder
	// tables are some that every format has. They tell a file that has lost its id, as one from `sqlite3 .dump` has.
	tables []string
	// errEmpty is for a file that holds nothing yet, and errMistaken for one that was taken for another kind.
	errEmpty, errMistaken error
}

// The kinds, whose ids spell EVLV and EVLH.
var (
	RunsKind = &Kind{applicationID, "migrations",
		[]string{"goose_db_version", "runs", "warriors", "opponents", "generations", "tallies"}, errEmpty,
		errors.New("this is a database of runs, not a standing hill")}
	HillKind = &Kind{0x45564C48, "hillmigrations",
		[]string{"goose_db_version", "hill", "warriors", "pairs", "files"}, errNoHill,
		errors.New("this is a standing hill, not a database of runs: `evolve hill show` reads it")}
)

const applicationID = 0x45564C56

//go:embed migrations/*.sql hillmigrations/*.sql
var migrations embed.FS

func (k *Kind) latestVersion() int {
	scripts, _ := migrations.ReadDir(k.migrations) // they are embedded
	return len(scripts)
}

// identify is nil for a database that is not ours.
func identify(ctx context.Context, db *sql.DB) (*Kind, error) {
	var id int
	var tables string
	err := db.QueryRowContext(ctx, `
		SELECT application_id, (SELECT coalesce(group_concat(name, '/'), '') FROM sqlite_schema WHERE type = 'table')
		FROM pragma_application_id`).Scan(&id, &tables)
	if err != nil {
		return nil, err
	}
	present := strings.Split(tables, "/")
	isMissing := func(table string) bool { return !slices.Contains(present, table) }
	for _, kind := range []*Kind{RunsKind, HillKind} {
		if id == kind.applicationID || id == 0 && !slices.ContainsFunc(kind.tables, isMissing) {
			return kind, nil
		}
	}
	return nil, nil
}

// KindOf is nil for a file that is none of our databases. It changes and makes nothing.
func KindOf(ctx context.Context, path string) *Kind {
	kind, _ := peek(ctx, path)
	return kind
}

// peek also tells whether a file is SQLite's at all, whoever wrote it and even if it is damaged.
func peek(ctx context.Context, path string) (kind *Kind, isDatabase bool) {
	const smallestPage = 512
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || info.Size()%smallestPage != 0 {
		return nil, false
	}
	absolute, _ := filepath.Abs(path) // without it, nothing is read
	db := address{absolute, "mode=ro&immutable=1"}.open()
	defer db.Close()
	kind, err = identify(ctx, db)
	fault, _ := errors.AsType[sqlite3.Error](err)
	return kind, err == nil || fault.Code == sqlite3.ErrCorrupt
}
