package runs

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/mattn/go-sqlite3"
)

// busyTimeout is how long a statement waits for another program's lock.
const busyTimeout = time.Minute

// An address is a database file, by its absolute path, and the options to open it with.
type address struct{ file, options string }

func (a address) uri() string {
	path := filepath.ToSlash(a.file)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // or SQLite takes the drive of C:/runs.db for a host
	}
	always := fmt.Sprint("&_foreign_keys=true&_stmt_cache_size=32&_busy_timeout=", busyTimeout.Milliseconds())
	uri := url.URL{Scheme: "file", Path: path, RawQuery: a.options + always}
	return uri.String()
}

func (a address) connect() (*connection, error) {
	conn, err := new(sqlite3.SQLiteDriver).Open(a.uri())
	if err != nil {
		return nil, err
	}
	never := func() bool { return false }
	return &connection{SQLiteConn: conn.(*sqlite3.SQLiteConn), outdated: never, behind: never, onClose: func() {}}, nil
}

func (a address) open() *sql.DB {
	return sql.OpenDB(connector(func(context.Context) (*connection, error) { return a.connect() }))
}

// A connection is SQLite's, and can tell database/sql when to replace it.
type connection struct {
	*sqlite3.SQLiteConn
	// outdated reports that it no longer sees what a new connection would.
	outdated func() bool
	// behind, of a connection to a copy, reports that it is time for a newer one.
	behind func() bool
	// onClose gives up what it held besides.
	onClose func()
}

func (c *connection) Close() error {
	defer c.onClose()
	return c.SQLiteConn.Close()
}

// ResetSession is called before a connection is used again.
func (c *connection) ResetSession(context.Context) error {
	if c.outdated() || c.behind() {
		return driver.ErrBadConn
	}
	return nil
}

// IsValid keeps database/sql from closing the connection of a cancelled transaction.
func (c *connection) IsValid() bool { return true }

// A connector makes the connections of a [sql.DB].
type connector func(context.Context) (*connection, error)

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c(ctx)
	if err != nil {
		return nil, err
	}
	return conn, nil
}

func (connector) Driver() driver.Driver { return new(sqlite3.SQLiteDriver) }
