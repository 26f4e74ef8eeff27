package redcode_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// A reference is pMARS as an assembler.
type reference struct {
	programs map[string]string // by version
	path     string
}

func newReference(t *testing.T) reference {
	programs := map[string]string{}
	for _, version := range versions {
		programs[version] = testkit.PMARSVersion(t, version)
	}
	return reference{programs, filepath.Join(t.TempDir(), "a.red")}
}

var (
	errRefused   = errors.New("pMARS refuses it")
	errNoVerdict = errors.New("pMARS crashes or hangs")
)

// list gives what pMARS prints for a source, and its messages.
func (r reference) list(t *testing.T, rules redcode.Rules, source string) (output, messages string, err error) {
	t.Helper()
	if err := os.WriteFile(r.path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	arguments := strings.Fields(fmt.Sprintf("-r 0 -s %d -p %d -c %d -l %d -d %d -S %d",
		rules.CoreSize, rules.Processes, rules.Cycles, rules.Length, rules.Distance, rules.PSpaceSize))
	if rules.ReadLimit > 0 {
		arguments = append(arguments, "-R", fmt.Sprint(rules.ReadLimit), "-W", fmt.Sprint(rules.WriteLimit))
	}
	if rules.ICWS88 {
		arguments = append(arguments, "-8")
	}
	// pMARS reduces a number by subtraction, which takes for ever on a huge one. The limit is
	// in CPU time, so that a busy machine changes no verdict.
	limited := []string{"-c", `ulimit -t 1; exec "$0" "$@"`, r.programs[rules.PMARS]}
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "sh", slices.Concat(limited, arguments, []string{filepath.Base(r.path)})...)
	command.Dir, command.Stdout, command.Stderr = filepath.Dir(r.path), &stdout, &stderr
	if command.Run() != nil {
		const parseError = 3
		if err = errNoVerdict; command.ProcessState.ExitCode() == parseError && !strings.Contains(stderr.String(), "Too many errors") {
			err = errRefused
		}
	}
	return stdout.String(), stderr.String(), err
}

// A listing under -8 leaves out modifiers.
var listedModifier = regexp.MustCompile(`\.[A-Z]+`)

func sameListing(game *redcode.Game, warrior sim.Warrior, output string) bool {
	ours := listing(game, warrior)
	if game.Rules().ICWS88 {
		for i, line := range ours {
			ours[i] = listedModifier.ReplaceAllString(line, "")
		}
	}
	return slices.Equal(ours, parseListing(output))
}

// agree checks one source, and reports whether both assemblers built a warrior.
func (r reference) agree(t *testing.T, game *redcode.Game, source string) bool {
	t.Helper()
	output, messages, verdict := r.list(t, game.Rules(), source)
	warrior, warnings, err := game.Assemble(sim.Source{Name: "a.red", Text: source}, sim.Use{Alone: true})
	switch {
	case errors.Is(verdict, errNoVerdict), verdict != nil && err != nil, undefinedInPMARS(source, err):
	case err != nil:
		t.Errorf("only pMARS %s assembles this:\n%s\nours: %v\npMARS: %s", game.Rules().PMARS, source, err, messages)
	case verdict != nil:
		if !forgiven(messages, warnings) {
			t.Errorf("only we assemble this:\n%s\npMARS: %s", source, messages)
		}
	case !sameListing(game, warrior, output):
		t.Errorf("the listings differ for:\n%s\nours:\n%s\npMARS: %s%s", source, strings.Join(listing(game, warrior), "\n"), output, messages)
	default:
		return true
	}
	return false
}

var unspacedStatement = regexp.MustCompile(
	`(?im)^[^;\n]*\b(dat|mov|add|sub|mul|div|mod|jmp|jmz|jmn|djn|spl|slt|cmp|seq|sne|nop|ldp|stp|org|end|pin)[^\w\s;][^\s;]*(;|\r?$)`)

var danglingEquality = regexp.MustCompile(`==\s*[,\n]`)

var assignedEquality = regexp.MustCompile(`[A-Za-z]\s*=[^=].*==`)

// undefinedInPMARS reports whether pMARS's result depends on memory that it never
// set, or on an operator that it lost: after half of an operator, an == with no
// right side or in an assignment, an operand of several lines, or a statement with
// no space in it.
func undefinedInPMARS(source string, ours error) bool {
	says := func(words string) bool { return ours != nil && strings.Contains(ours.Error(), words) }
	return unspacedStatement.MatchString(source) || danglingEquality.MatchString(source) ||
		says("alone is not an operator") || says("has several lines") || says("mix of operators") && assignedEquality.MatchString(source)
}

// forgiven reports whether pMARS's refusal is one that we choose not to share:
// a buffer of its own is too small, or an ;assert is not an expression.
func forgiven(messages string, warnings []*sim.Error) bool {
	return strings.Contains(messages, "uffer overflow") || strings.Contains(messages, "Too many labels") ||
		slices.ContainsFunc(warnings, func(warning *sim.Error) bool { return strings.HasPrefix(warning.Message, "this ;assert") })
}

func compareGeneratedSources(t *testing.T, seed uint64, count int) {
	pmars, built := newReference(t), 0
	writer := sourceWriter{Rand: rand.New(rand.NewPCG(seed, 94))}
	presets := slices.Sorted(maps.Keys(redcode.Presets()))
	for i := 0; i < count && !t.Failed(); i++ {
		rules := redcode.Presets()[writer.pick(presets...)]
		if writer.oneIn(3) {
			rules.PMARS = "0.9.2"
		} else if writer.oneIn(2) {
			rules.ReadLimit, rules.WriteLimit = rules.CoreSize>>writer.IntN(5), rules.CoreSize>>writer.IntN(5)
		}
		game := gameOfRules(t, rules)
		writer.icws88 = game.Rules().ICWS88
		source := writer.source()
		if writer.oneIn(3) {
			source = writer.mutate(source)
		}
		if pmars.agree(t, game, source) {
			built++
		}
	}
	if t.Logf("%d of %d sources were good", built, count); built < count/4 && !t.Failed() {
		t.Error("too few to compare")
	}
}

func TestGeneratedSourcesAssembleAsInPMARS(t *testing.T) { compareGeneratedSources(t, 1, 300) }

func TestBuiltInHillsAssembleAsInPMARS(t *testing.T) {
	pmars := newReference(t)
	builtInWarriors(t, func(preset string, source sim.Source) {
		if !pmars.agree(t, gameOfPreset(t, preset), source.Text) {
			t.Errorf("%s is not good under %s", source.Name, preset)
		}
	})
}
