package vm42

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

const header = ".name \"a\"\n.comment \"b\"\n"

func newGame(t testing.TB, preset string, changes ...func(*Rules)) *Game {
	t.Helper()
	rules := Presets()[preset]
	for _, change := range changes {
		change(&rules)
	}
	game, err := New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// champion assembles lines that "|" separates.
func champion(t testing.TB, game *Game, lines string) sim.Warrior {
	t.Helper()
	return testkit.Assemble(t, game, sim.Source{Name: "a.s", Text: header + strings.ReplaceAll(lines, "|", "\n")})
}

func newMatch(t testing.TB, game *Game, warriors ...sim.Warrior) *Match {
	t.Helper()
	var players []Player
	for i, warrior := range warriors {
		players = append(players, Player{i + 1, warrior})
	}
	match, err := game.NewMatch(players)
	if err != nil {
		t.Fatal(err)
	}
	return match
}

func shared(t testing.TB, path ...string) string {
	t.Helper()
	return testkit.Shared(t, "games/vm42/"+strings.Join(path, "/"))
}

func sharedFiles(t testing.TB, pattern string) []string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(shared(t), pattern))
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return paths
}

// sharedMatch seats the files of a folder that a list names.
func sharedMatch(t testing.TB, game *Game, folder, names string) *Match {
	t.Helper()
	var warriors []sim.Warrior
	for name := range strings.FieldsSeq(names) {
		warriors = append(warriors, testkit.Assemble(t, game, testkit.Source(t, shared(t, folder, name))))
	}
	return newMatch(t, game, warriors...)
}

// sharedTable reads the rows of a file of tab-separated values, by column name.
func sharedTable(t testing.TB, path string) (rows []map[string]string) {
	t.Helper()
	var columns []string
	for line := range strings.Lines(readFile(t, shared(t, path))) {
		switch fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t"); {
		case line[0] == '#':
		case columns == nil:
			columns = fields
		default:
			row := map[string]string{}
			for i, field := range fields {
				row[columns[i]] = field
			}
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no rows", path)
	}
	return rows
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func itoa[N int | int64](n N) string { return strconv.FormatInt(int64(n), 10) }
