package runs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"

	"github.com/pressly/goose/v3"
)

var (
	errMissing = errors.New("there is no such database")
	errEmpty   = errors.New("the database is empty: it holds no runs")
)

// A format is how a file is laid out.
type format struct {
	version int  // the number of migrations applied
	logged  bool // in WAL mode, which a copy is not
	marked  bool // with its kind's id, which a dump drops
}

// inspectionAddress is for a first look at a file that we may write. A connection that only reads would
// leave a new log behind, and cannot undo a journal. One that writes would empty another program's log.
func inspectionAddress(file string) address {
	if exists(file+logSuffix) && !hasJournal(file) {
		return address{file, "mode=ro"}
	}
	return address{file, "mode=rw" + queryOnly}
}

// prepare checks a file that we are to write, and makes or migrates it if it needs that.
func (k *Kind) prepare(ctx context.Context, file string, mode Mode) error {
	found, err := k.readFormat(ctx, inspectionAddress(file))
	isNew := errors.Is(err, errMissing) || errors.Is(err, k.errEmpty)
	switch {
	case isNew && mode == Create:
	case err != nil:
		return err
	case found.version == k.latestVersion() && found.logged && found.marked:
		return nil
	}
	// Two runs may start on one new file at once.
	held, err := takeLock(ctx, file, "setup", true)
	if err != nil {
		return err
	}
	defer held.release()
	if err := k.checkNoEarlierWriter(ctx, file); err != nil {
		return err
	}
	if mode != Create {
		return k.migrate(ctx, address{file, "mode=rw&_txlock=immediate"})
	}
	if info, err := os.Stat(file); err != nil || info.Size() == 0 {
		removeLeftovers(file)
	}
	return k.migrate(ctx, address{file, "mode=rwc&_txlock=immediate"})
}

// checkNoEarlierWriter keeps a migration from stopping a run that an earlier release is still writing.
func (k *Kind) checkNoEarlierWriter(ctx context.Context, file string) error {
	if found, err := k.readFormat(ctx, inspectionAddress(file)); err == nil && found.version < k.latestVersion() {
		for _, suffix := range suffixesBeside(file, runLockSuffix) {
			if isHeld(file + suffix) {
				return fmt.Errorf("an earlier release of evolve is writing run %s, which bringing the database up to date would stop: "+
					"wait for it, or use another file", runLockSuffix.FindStringSubmatch(suffix)[1])
			}
		}
	}
	return nil
}

// readFormat refuses a file that we cannot use, and does not change it.
func (k *Kind) readFormat(ctx context.Context, at address) (found format, err error) {
	info, err := os.Stat(at.file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return found, errMissing
	case err != nil:
		return found, err
	case info.IsDir():
		return found, errors.New("this is a folder, not a database")
	case !info.Mode().IsRegular():
		return found, errors.New("this is a pipe or a device, not a database")
	case info.Size() == 0:
		return found, k.errEmpty
	}
	db := at.open()
	defer db.Close()
	var id, objects, versioned int
	err = db.QueryRowContext(ctx, `
		SELECT application_id, user_version, journal_mode = 'wal', (SELECT count(*) FROM sqlite_schema),
		       (SELECT count(*) FROM sqlite_schema WHERE name = 'goose_db_version')
		FROM pragma_application_id, pragma_user_version, pragma_journal_mode`,
	).Scan(&id, &found.version, &found.logged, &objects, &versioned)
	if err != nil {
		return found, err
	}
	found.marked = id == k.applicationID
	switch kind, err := identify(ctx, db); {
	case err != nil:
		return found, err
	case kind != nil && kind != k:
		return found, kind.errMistaken
	case kind == nil && (id != 0 || found.version != 0 || objects > 0):
		return found, errors.New("this is another program's database, not one of evolve's")
	}
	if versioned > 0 {
		const newest = `SELECT max(?, coalesce(max(version_id), 0)) FROM goose_db_version`
		err = db.QueryRowContext(ctx, newest, found.version).Scan(&found.version)
	}
	switch {
	case err != nil:
		return found, err
	case found.version == 0:
		return found, k.errEmpty
	case found.version > k.latestVersion():
		return found, fmt.Errorf("a newer version of evolve wrote this database (format %d; this one reads up to %d)",
			found.version, k.latestVersion())
	}
	return found, nil
}

// removeLeftovers clears the way for a new database. A process may still hold
// the log and the locks of a deleted one, and the new one must not share them.
func removeLeftovers(file string) {
	leftover := regexp.MustCompile(`^(` + logSuffix + `|` + indexSuffix + `|-(run\d+|challenge)\.lock)$`)
	for _, suffix := range suffixesBeside(file, leftover) {
		_ = os.Remove(file + suffix)
	}
}

func (k *Kind) migrate(ctx context.Context, at address) error {
	db := sql.OpenDB(connector(func(context.Context) (*connection, error) {
		conn, err := at.connect()
		if err != nil {
			return nil, err
		}
		return conn, conn.RegisterFunc("settings_json", settingsJSON, true)
	}))
	defer db.Close()
	pragmas := fmt.Sprintf("PRAGMA journal_mode = WAL; PRAGMA application_id = %d", k.applicationID)
	if _, err := db.ExecContext(ctx, pragmas); err != nil {
		return err
	}
	scripts, err := fs.Sub(migrations, k.migrations)
	if err != nil {
		return err
	}
	// The global registry holds the migrations of whatever program imports us.
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, scripts, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, fmt.Sprintf("PRAGMA user_version = %d", k.latestVersion()))
	return err
}
