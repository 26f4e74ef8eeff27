// Package battlecache keeps the battles of a hill's warriors with each other, so that a hill is
// ranked only once. It is one SQLite file, which any number of processes share.
//
// Nothing depends on it but speed. A file that cannot be made or written is done without, a
// row whose checksum fails is passed over, and a file that is damaged or too large is replaced.
package battlecache

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mattn/go-sqlite3"

	"github.com/evolve/evolve/fitness"
)

// Rename the file whenever its table, the packing of results or the order of a pair's starts changes.
const fileName = "battles-1.db"

const mostBytes = 512 << 20

const schema = `CREATE TABLE IF NOT EXISTS pairs (
	rules INTEGER, a INTEGER, b INTEGER, -- digests
	results BLOB NOT NULL, -- followed by a checksum of the whole row
	PRIMARY KEY (rules, a, b)
) WITHOUT ROWID`

// Folder is $EVOLVE_CACHE, or evolve in the user's cache folder. It is empty where there is
// to be no cache: for EVOLVE_CACHE=off, and in a test that names no folder.
func Folder() string {
	switch folder := os.Getenv("EVOLVE_CACHE"); {
	case folder == "off", folder == "" && testing.Testing():
		return ""
	case folder != "":
		return folder
	}
	if folder, err := os.UserCacheDir(); err == nil {
		return filepath.Join(folder, "evolve")
	}
	return ""
}

// A Cache is the [fitness.Cache] in a folder, for the rules with one digest. It is not safe
// for concurrent use.
type Cache struct {
	Folder   string
	Rules    int64
	failures int
}

// Load implements [fitness.Cache].
func (c *Cache) Load(ctx context.Context, firsts, seconds []int64) map[fitness.PairKey][]byte {
	known, wanted := map[fitness.PairKey][]byte{}, map[int64]bool{}
	for _, b := range seconds {
		wanted[b] = true
	}
	var damaged []fitness.PairKey
	c.use(ctx, func(db *sql.DB) error {
		for _, a := range firsts {
			err := c.readRows(ctx, db, a, func(key fitness.PairKey, row []byte) {
				results := row[:max(len(row)-crc32.Size, 0)]
				switch {
				case !wanted[key[1]]:
				case slices.Equal(row[len(results):], c.checksum(key, results)):
					known[key] = slices.Clone(results)
				default:
					damaged = append(damaged, key)
				}
			})
			if err != nil {
				return err
			}
		}
		for _, key := range damaged {
			if _, err := db.ExecContext(ctx, `DELETE FROM pairs WHERE (rules, a, b) = (?, ?, ?)`, c.Rules, key[0], key[1]); err != nil {
				return err
			}
		}
		return nil
	})
	return known
}

func (c *Cache) readRows(ctx context.Context, db *sql.DB, a int64, visit func(fitness.PairKey, []byte)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// The driver starts a goroutine for each row of a query that can be cancelled.
	rows, err := db.QueryContext(context.WithoutCancel(ctx), `SELECT b, results FROM pairs WHERE rules = ? AND a = ?`, c.Rules, a)
	if err != nil {
		return err
	}
	defer rows.Close()
	var b int64
	var row sql.RawBytes
	for rows.Next() {
		if err := rows.Scan(&b, &row); err != nil {
			return err
		}
		visit(fitness.PairKey{a, b}, row)
	}
	return rows.Err()
}

// Store implements [fitness.Cache]. Where another process has stored more of a pair, that stays.
func (c *Cache) Store(ctx context.Context, results map[fitness.PairKey][]byte) {
	ctx = context.WithoutCancel(ctx) // what was played is worth keeping
	c.use(ctx, func(db *sql.DB) error {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback() //nolint:errcheck // after a commit there is nothing to roll back
		for key, packed := range results {
			_, err := tx.ExecContext(ctx, `
				INSERT INTO pairs VALUES (?, ?, ?, ?)
				ON CONFLICT DO UPDATE SET results = excluded.results WHERE length(excluded.results) > length(results)`,
				c.Rules, key[0], key[1], slices.Concat(packed, c.checksum(key, packed)))
			if err != nil {
				return err
			}
		}
		return tx.Commit()
	})
}

func (c *Cache) checksum(key fitness.PairKey, results []byte) []byte {
	var head []byte
	for _, number := range []int64{c.Rules, key[0], key[1]} {
		head = binary.BigEndian.AppendUint64(head, uint64(number))
	}
	return binary.BigEndian.AppendUint32(nil, crc32.Update(crc32.ChecksumIEEE(head), crc32.IEEETable, results))
}

// use opens the file for one job, and removes it if that shows it to be damaged.
func (c *Cache) use(ctx context.Context, job func(*sql.DB) error) {
	const mostFailures = 3 // each may have waited for a lock
	file, err := filepath.Abs(filepath.Join(c.Folder, fileName))
	if err != nil || c.failures >= mostFailures || os.MkdirAll(c.Folder, 0o777) != nil {
		return
	}
	if info, err := os.Stat(file); err == nil && info.Size() > mostBytes {
		_ = os.Remove(file)
	}
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/"),
		RawQuery: "_busy_timeout=2000&_txlock=immediate&_synchronous=OFF&_cache_size=-65536&_stmt_cache_size=4",
	}
	db, err := sql.Open("sqlite3", address.String())
	if err != nil {
		return
	}
	if _, err = db.ExecContext(ctx, schema); err == nil {
		err = job(db)
	}
	db.Close()
	if err != nil {
		c.failures++
	}
	if fault, ok := errors.AsType[sqlite3.Error](err); ok && (fault.Code == sqlite3.ErrCorrupt || fault.Code == sqlite3.ErrNotADB) {
		_ = os.Remove(file)
	}
}
