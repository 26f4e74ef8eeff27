package terminal

import (
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/runs"
)

func TestRowsKeepTextAsText(t *testing.T) {
	rows := [][]any{
		{"=1+1", int64(-3), nil},
		{" \t@cmd\nnext\n", -0.5, []byte{0xAB}},
		{"\x1b[2J\u009b", math.Inf(1), "-"},
	}
	for name, c := range map[string]struct {
		write func(io.Writer, runs.Rowset) error
		want  string
	}{
		"table": {RowsAsTable, "+a           n  n\n=1+1        -3\n  @cmd  -0.500  ab\nnext\n\ufffd[2J\ufffd     +Inf  -\n"},
		"csv":   {RowsAsCSV, "'+a,n,n\n'=1+1,-3,\n\"' \t@cmd\nnext\n\",-0.5,ab\n\ufffd[2J\ufffd,+Inf,'-\n"},
		"json": {RowsAsJSON, `[{"+a":"=1+1","n":-3,"n_2":null},` + "\n" + `{"+a":" \t@cmd\nnext\n","n":-0.5,"n_2":"ab"},` + "\n" +
			`{"+a":"\u001b[2J\u009b","n":null,"n_2":"-"}]` + "\n"},
	} {
		var got strings.Builder
		if err := c.write(&got, runs.Rowset{Columns: []string{"+a", "n", "n"}, Rows: slices.Values(rows)}); err != nil || got.String() != c.want {
			t.Errorf("%s: got %q, %v\nwant %q", name, got.String(), err, c.want)
		}
	}
}

func TestATableRefusesEndlessRows(t *testing.T) {
	endless := func(yield func([]any) bool) {
		for yield([]any{nil}) {
		}
	}
	if err := RowsAsTable(io.Discard, runs.Rowset{Columns: []string{"a"}, Rows: endless}); err == nil || !strings.Contains(err.Error(), "100,000 rows") {
		t.Errorf("got %v", err)
	}
}

func TestATableIsLimitedInBytes(t *testing.T) {
	for name, row := range map[string][]any{
		"wide":          {strings.Repeat("x", 1<<20), nil},
		"tall and wide": {strings.Repeat("x\n", 200), strings.Repeat("x", 1<<20)},
	} {
		err := RowsAsTable(io.Discard, runs.Rowset{Columns: []string{"a", "b"}, Rows: slices.Values(slices.Repeat([][]any{row}, 101))})
		if err == nil || !strings.Contains(err.Error(), "100 MB") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
