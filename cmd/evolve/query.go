package main

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/mattn/go-sqlite3"
	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/plumbing/spool"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/runs"
)

func queryCommand() *cli.Command {
	return &cli.Command{
		Name:      "query",
		Usage:     "Run read-only SQL on a database",
		ArgsUsage: `"SQL"`,
		Description: `With - in place of the SQL, reads it from standard input. Beside SQLite's
own functions there are sqrt, floor, ceil, median and stddev.

Example:
  evolve query "SELECT * FROM hardest_opponents WHERE run_id = 1"
  evolve query -csv "SELECT * FROM progress" > progress.csv
  evolve query "SELECT type, name FROM sqlite_schema"`,
		Flags:  []cli.Flag{dbFlag(), switchFlag("csv", "print CSV"), jsonFlag()},
		Action: query,
	}
}

func query(ctx context.Context, cmd *cli.Command) error {
	args, err := arguments(cmd, 1, 1)
	if err != nil {
		return err
	}
	write := terminal.RowsAsTable
	switch {
	case cmd.Bool("csv") && cmd.Bool("json"):
		return misuse(cmd, "give -csv or -json, not both")
	case cmd.Bool("csv"):
		write = terminal.RowsAsCSV
	case cmd.Bool("json"):
		write = terminal.RowsAsJSON
	}
	statement, err := readStatement(args[0])
	if err != nil {
		return err
	}
	if err := limitSQLiteMemory(ctx); err != nil {
		return err
	}
	// While a query waits for its reader, the log of a run cannot be emptied, and grows.
	out := spool.New(ctx, stdout, mostUnreadBytes, readerPatience)
	err = withAnyStore(ctx, cmd, func(store *runs.Store) error {
		return store.Query(ctx, statement, func(answer runs.Rowset) error { return write(out, answer) })
	})
	return explainQueryLimits(cmp.Or(err, out.Close()))
}

// The limits of a query, beside those on one value and on a table.
const (
	mostStatementBytes = 4 << 20
	mostSQLiteBytes    = 256 << 20
	mostUnreadBytes    = 128 << 20
	readerPatience     = 5 * time.Second
)

func readStatement(argument string) (string, error) {
	if argument != "-" {
		return argument, nil
	}
	statement, err := io.ReadAll(io.LimitReader(os.Stdin, mostStatementBytes+1))
	if len(statement) > mostStatementBytes {
		return "", fmt.Errorf("a statement is limited to %d MB", mostStatementBytes>>20)
	}
	return string(statement), err
}

// limitSQLiteMemory binds the whole process for good, which is why package runs does not do it.
func limitSQLiteMemory(ctx context.Context) error {
	db, err := sql.Open("sqlite3", ":memory:")
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, fmt.Sprintf("PRAGMA hard_heap_limit = %d", mostSQLiteBytes))
	return err
}

func explainQueryLimits(err error) error {
	if fault, ok := errors.AsType[sqlite3.Error](err); ok && fault.Code == sqlite3.ErrNomem {
		return fmt.Errorf("a query is limited to %d MB of memory", mostSQLiteBytes>>20)
	}
	if errors.Is(err, spool.ErrStalled) {
		const unread = mostUnreadBytes >> 20
		return fmt.Errorf("the answer was cut short, since over %d MB of it lay unread: write it to a file", unread)
	}
	return err
}

// leadingComment matches SQL that begins with a comment, and no flag.
var leadingComment = regexp.MustCompile(`^\s*--(\s+\S|.*\n\s*\S)`)

// shieldSQLComments keeps the flag parser from taking a query's leading comment for a flag.
func shieldSQLComments(args []string) []string {
	if len(args) < 2 || args[1] != "query" {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if leadingComment.MatchString(arg) {
			args[i] = "/**/" + arg
		}
	}
	return args
}
