//go:build slow && unix

package main

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
)

const endlessRows = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "

func TestSlowQueriesAreRefusedUnderACap(t *testing.T) {
	t.Parallel()
	dir := filepath.Dir(releasedDatabase(t))
	for statement, want := range map[string]string{
		"WITH RECURSIVE d (s) AS (SELECT 'x' UNION ALL SELECT s || s FROM d) SELECT s FROM d":        "limited to",
		endlessRows + "SELECT group_concat(hex(zeroblob(1000))) FROM (SELECT i FROM n LIMIT 100000)": "32 MB",
		endlessRows + "SELECT hex(zeroblob(100000)) FROM n":                                          "100 MB",
		"SELECT 1" + strings.Repeat(", hex(zeroblob(10000000))", 100):                                "256 MB",
		"-": "4 MB",
	} {
		output, err := limited(t, dir, "ulimit -t 10; ulimit -d 1000000; exec </dev/zero", "query", statement).CombinedOutput()
		if exitStatus(err) != 1 || !strings.Contains(string(output), want) {
			t.Errorf("%.100s: %v: %.300s", statement, err, output)
		}
	}
}

func TestSlowAnEndlessAnswerThatNobodyReadsIsCutShort(t *testing.T) {
	t.Parallel()
	path := releasedDatabase(t)
	writeRun(t, path, "")
	query := limited(t, filepath.Dir(path), "ulimit -t 30; ulimit -d 1000000",
		"query", "-csv", endlessRows+"SELECT zeroblob(100000) FROM n WHERE EXISTS (SELECT 1 FROM runs)")
	var said strings.Builder
	query.Stderr = &said
	stdout, err := query.StdoutPipe()
	noErrors(t, err, query.Start())
	_, err = stdout.Read(make([]byte, 1))
	noErrors(t, err)
	writeRun(t, path, "")
	awaitEmptyLog(t, path)
	_, _ = io.Copy(io.Discard, stdout)
	if err := query.Wait(); exitStatus(err) != 1 || !strings.Contains(said.String(), "128 MB") {
		t.Errorf("%v: %s", err, &said)
	}
}
